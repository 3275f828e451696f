from builtins import _merge_into

import primitive

class dict:
    __setitem__ = primitive.put
    __iter__ = primitive.keys
    copy = primitive.copy

    def __make__(source=(), /, **entries):
        if primitive.sort(source) == "tuple" and not source:
            return entries
        made = {}
        made.update(source, **entries)
        return made

    def __new__(cls, *_, **__):
        instance = primitive.new_object(cls)
        primitive.set_entries(instance, {})
        return instance

    def __init__(self, source=(), /, **entries):
        dict.update(self, source, **entries)

    @classmethod
    def fromkeys(cls, keys, value=None):
        return cls([(key, value) for key in keys])

    def __getitem__(self, key):
        value = primitive.lookup(self, key)
        if value is not primitive.absent:
            return primitive.present(value)
        missing = primitive.special(self, "__missing__")
        if missing is None:
            raise KeyError
        return missing(key)

    def get(self, key, default=None):
        value = primitive.lookup(self, key)
        return default if value is primitive.absent else primitive.present(value)

    def __contains__(self, key):
        return primitive.lookup(self, key) is not primitive.absent

    def __delitem__(self, key):
        primitive.put(self, key, primitive.absent)

    def __len__(self):
        return primitive.length(primitive.keys(self))

    def keys(self):
        return primitive.wrap("builtins._Keys", primitive.keys(self))

    def values(self):
        return primitive.values(self)

    def items(self):
        return primitive.zipped((primitive.keys(self), primitive.values(self)))

    def pop(self, key, default=primitive.absent):
        value = primitive.lookup(self, key)
        if value is not primitive.absent:
            primitive.put(self, key, primitive.absent)
            return primitive.present(value)
        if default is primitive.absent:
            raise KeyError
        return default

    def popitem(self, last=True):
        key = primitive.keys(self)[-1 if last else 0]
        return key, self.pop(key)

    def setdefault(self, key, default=None):
        if key not in self:
            primitive.put(self, key, default)
        return dict.get(self, key, default)

    def update(self, source=(), /, **entries):
        sort = primitive.sort(source)
        if sort == "dict":
            primitive.merge(self, source)
        elif sort != "tuple" and sort != "list" and (sort == "opaque" or hasattr(source, "keys")):
            _merge_into(self, source)
        else:
            pairs = (*source,)
            if not primitive.merge_table(self, pairs):
                for key, value in pairs:
                    primitive.put(self, key, value)
        primitive.merge(self, entries)

    def clear(self):
        for key in primitive.keys(self):
            primitive.put(self, key, primitive.absent)

    def __or__(self, other):
        return {**self, **other}

    def __ior__(self, other):
        self.update(other)
        return self

    def __eq__(self, other):
        if not isinstance(other, dict):
            return NotImplemented
        return len(self) == len(other) and all(key in other and other[key] == self[key] for key in self)

class _SetLike:
    """A set is its items without repeats. Their order is that of insertion, which Python does not promise."""

    __len__ = primitive.length
    __iter__ = primitive.items

    def __contains__(self, wanted):
        return primitive.contains(self, wanted)

    def union(self, *others):
        return set([*self, *[item for other in others for item in other]])

    def intersection(self, other=primitive.absent, *others):
        kept = (*(self if other is primitive.absent else other),)
        found = set([item for item in self if item in kept])
        for more in others:
            found = found.intersection(more)
        return found

    def difference(self, other=(), *others):
        dropped = (*other,)
        for more in others:
            dropped = (*dropped, *more)
        return set([item for item in self if item not in dropped])

    def symmetric_difference(self, other):
        return self.difference(other).union(set(other).difference(self))

    def issubset(self, other):
        return not self.difference(other)

    def issuperset(self, other):
        return not set(other).difference(self)

    def isdisjoint(self, other):
        return not self.intersection(other)

    def __eq__(self, other):
        return (
            self.issubset(other) and self.issuperset(other) if isinstance(other, _SetLike) else NotImplemented
        )

    __or__ = union
    __and__ = intersection
    __sub__ = difference
    __xor__ = symmetric_difference
    __le__ = issubset
    __ge__ = issuperset

class _Keys(_SetLike): ...

class frozenset(_SetLike):
    def __init__(self, source=()):
        self._hold(source)

    def _hold(self, source):
        items = (*source,)
        order = primitive.first_occurrences(items)
        primitive.set_items(
            self, primitive.any_of(items) if order is None else primitive.permuted(items, order)
        )

    def copy(self):
        return type(self)(self)

class set(frozenset):
    def add(self, item):
        if item not in self:
            added = primitive.join(self, (item,))
            primitive.set_items(self, added if primitive.is_known(item) else primitive.any_of(added))

    def update(self, *others):
        for other in others:
            added = (*other,)
            if primitive.is_known(len(added)) and len(added) <= 16:
                for item in added:
                    self.add(item)
            else:
                self._hold((*self, *added))

    def discard(self, item):
        self._hold([other for other in self if other != item])

    remove = discard

    def difference_update(self, other):
        self._hold(self.difference(other))

    def clear(self):
        self._hold(())

    def pop(self):
        item = primitive.any_of(self)[0]
        self.discard(item)
        return item
