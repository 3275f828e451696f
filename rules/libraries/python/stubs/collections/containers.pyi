from collections.abc import MutableMapping

import primitive

class OrderedDict(dict):
    def copy(self):
        return type(self)(self)

    def move_to_end(self, key, last=True):
        moved = {key: dict.pop(self, key)}
        if not last:
            primitive.merge(moved, self)
            dict.clear(self)
        primitive.merge(self, moved)

class defaultdict(dict):
    def __init__(self, default_factory=None, source=(), /, **entries):
        self.default_factory = default_factory
        dict.update(self, source, **entries)

    def __missing__(self, key):
        if self.default_factory is None:
            raise KeyError
        value = self.default_factory()
        primitive.put(self, key, value)
        return value

class Counter(dict):
    def __init__(self, source=(), /, **counts):
        self.update(source)
        primitive.merge(self, counts)

    def __missing__(self, key):
        return 0

    def update(self, source=()):
        pairs = source.items() if isinstance(source, dict) else zip(source, primitive.each(1, 1 << 60))
        for key, count in pairs:
            self[key] += count

    def most_common(self, n=None):
        return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n]

    def total(self):
        return sum(self.values())

def ChainMap(*mappings):
    merged = {}
    for mapping in mappings[::-1]:
        merged.update(mapping)
    return merged

class UserDict(MutableMapping):
    def __init__(self, source=None, /, **entries):
        self.data = {}
        self.update(() if source is None else source, **entries)

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __contains__(self, key):
        return key in self.data

    def __iter__(self):
        return primitive.keys(self.data)

    def __len__(self):
        return len(self.data)

class UserList(list):
    @property
    def data(self):
        return self

class deque(list):
    def __init__(self, iterable=(), maxlen=None):
        self.maxlen = maxlen
        self._keep_end((*iterable,))

    def _keep_end(self, items):
        primitive.set_items(self, items if self.maxlen is None else items[max(0, len(items) - self.maxlen) :])

    def append(self, item):
        self._keep_end((*self, item))

    def extend(self, items):
        self._keep_end((*self, *items))

    def appendleft(self, item):
        primitive.set_items(self, (item, *self)[: self.maxlen])

    def extendleft(self, items):
        primitive.set_items(self, (*reversed(items), *self)[: self.maxlen])

    def popleft(self):
        return self.pop(0)

    def rotate(self, n=1):
        items = primitive.items(self)
        cut = -n % max(1, len(items))
        primitive.set_items(self, (*items[cut:], *items[:cut]))

class _Record(tuple):
    """A named tuple. Its items are also its attributes."""

    def __new__(cls, /, *args, **kwargs):
        names = cls._fields
        items = args
        if len(args) != len(names):
            items = (*args, *[cls._given(name, kwargs) for name in names[len(args) :]])
        made = primitive.new_object(cls)
        primitive.set_items(made, items)
        for index, name in enumerate(names):
            primitive.set_plainly(made, name, items[index])
        return made

    @classmethod
    def _given(cls, name, kwargs):
        return kwargs[name] if name in kwargs else cls._field_defaults[name]

    @classmethod
    def _make(cls, items):
        return _Record.__new__(cls, *items)

    def _asdict(self):
        return dict(zip(self._fields, self))

    def _replace(self, /, **changes):
        return self._make([changes.get(name, item) for name, item in zip(self._fields, self)])

def namedtuple(typename, field_names, *, defaults=None, **_):
    names = (*field_names.replace(",", " ").split(),) if isinstance(field_names, str) else (*field_names,)

    class Record(_Record):
        _fields = __match_args__ = names
        _field_defaults = dict(zip(names[::-1], reversed(defaults or ())))

    return Record
