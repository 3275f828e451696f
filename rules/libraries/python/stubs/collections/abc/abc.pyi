import primitive

class Hashable: ...
class Callable: ...
class Container: ...
class Sized: ...
class Iterable: ...
class Collection(Sized, Iterable, Container): ...
class Set(Collection): ...
class MutableSet(Set): ...
class KeysView(Set): ...

class Iterator(Iterable):
    def __iter__(self):
        return self

class Generator(Iterator): ...

class Sequence(Collection):
    def index(self, wanted):
        return (*self,).index(wanted)

    def count(self, wanted):
        return (*self,).count(wanted)

class MutableSequence(Sequence):
    def append(self, item):
        self.insert(len(self), item)

    def extend(self, items):
        for item in items:
            self.append(item)

class Mapping(Collection):
    def get(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key):
        return self.get(key, NotImplemented) is not NotImplemented

    def keys(self):
        return primitive.wrap("builtins._Keys", (*self,))

    def values(self):
        return primitive.items([self[key] for key in self])

    def items(self):
        return primitive.items([(key, self[key]) for key in self])

class MutableMapping(Mapping):
    def update(self, source=(), /, **entries):
        for key, value in dict(source, **entries).items():
            self[key] = value

    def setdefault(self, key, default=None):
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key, default=primitive.absent):
        if default is not primitive.absent and key not in self:
            return default
        value = self[key]
        del self[key]
        return value
