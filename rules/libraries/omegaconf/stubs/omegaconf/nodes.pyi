"""A config is a view of plain dicts and lists, and follows an interpolation when it is read."""

import dataclasses
from builtins import _surely

import primitive

MISSING = "???"

def _is_config(x):
    return primitive.sort(x) == "object" and isinstance(x, DictConfig)

def _view(entries, around):
    """`around` are the dicts that hold entries, from the root on."""
    made = primitive.new_object(DictConfig)
    primitive.set_fields(made, _entries=entries, _around=(*around, entries))
    return made

def _is_plain(value):
    sort = primitive.sort(value)
    if sort == "text":
        return not primitive.is_known(value) or "${" not in value and value != "???"
    return sort != "dict" and sort != "list"

def _resolved(value, around):
    if _is_plain(value):
        return value
    if primitive.sort(value) == "dict":
        return _view(value, around)
    if primitive.sort(value) == "list":
        return (
            value if all([_is_plain(item) for item in value]) else [_resolved(item, around) for item in value]
        )
    if value == "???":
        return primitive.unknown("data", "a setting that has to be given")
    before, _, rest = value.partition("${")
    path, _, after = rest.partition("}")
    if ":" in path or "$" in path:
        if before or after.strip("}") or path.startswith(("oc.env", "hydra", "now")):
            return primitive.some_text
        return primitive.unknown("unmodelled", "a resolver of OmegaConf")
    ups = len(path) - len(path.lstrip("."))
    found = _select(_view(around[-ups], around[:-ups]), path.lstrip(".").strip())
    return before + str(found) + str(_resolved(after, around)) if before or after else found

def _select(node, path):
    for key in path.replace("[", ".").replace("]", "").split("."):
        node = node[int(key)] if primitive.sort(node) == "list" else node[key]
    return node

def _plain(value, resolves=False):
    """A copy as dicts and lists."""
    if _is_config(value):
        return {key: _plain(item, resolves) for key, item in (value if resolves else value._entries).items()}
    sort = primitive.sort(value)
    if sort == "dict":
        return {key: _plain(item, resolves) for key, item in value.items()}
    if sort == "list" or sort == "tuple":
        return [_plain(item, resolves) for item in value]
    if (sort == "class" or sort == "object") and dataclasses.is_dataclass(value):
        return {field.name: _plain(_value_of(value, field)) for field in dataclasses.fields(value)}
    return value

def _value_of(record, field):
    if primitive.sort(record) == "object":
        return getattr(record, field.name)
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return MISSING if field.default is dataclasses.MISSING else field.default

def _merged(first, second):
    if primitive.sort(first) == "opaque" and primitive.sort(second) == "dict":
        return first
    if primitive.sort(first) != "dict" or primitive.sort(second) != "dict":
        return first if primitive.sort(second) == "text" and _surely(second == "???") else second
    return {
        **first,
        **{key: _merged(first[key], item) if key in first else item for key, item in second.items()},
    }

class DictConfig:
    def __make__(content=None, *rest, **options):
        entries = {} if content is None else _plain(content)
        return entries if primitive.sort(entries) == "opaque" else _resolved(entries, ())

    def __getitem__(self, key):
        return _resolved(self._entries[key], self._around)

    def __getattr__(self, name):
        if name not in self._entries:
            raise AttributeError
        return self[name]

    def __setitem__(self, key, value):
        self._entries[key] = _plain(value)

    __setattr__ = __setitem__

    def __delitem__(self, key):
        del self._entries[key]

    def __contains__(self, key):
        return key in self._entries

    def __len__(self):
        return len(self._entries)

    def __iter__(self):
        return (*self._entries,)

    def keys(self):
        return self._entries.keys()

    def values(self):
        return [self[key] for key in self]

    def items(self):
        return [(key, self[key]) for key in self]

    def get(self, key, default_value=None):
        return self[key] if key in self._entries else default_value

    def pop(self, key, default=None):
        value = self.get(key, default)
        self._entries.pop(key, None)
        return value

    def update(self, other=(), **entries):
        self._entries.update(_plain(other), **_plain(entries))

    def merge_with(self, *others):
        for other in others:
            self._entries.update(_merged(self._entries, _plain(other)))

    def copy(self, memo=None):
        return _view(_plain(self), self._around[:-1])

    __copy__ = __deepcopy__ = copy
