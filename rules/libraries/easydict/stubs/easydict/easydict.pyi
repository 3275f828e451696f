import primitive

class EasyDict:
    """Its entries are its attributes, and so are those of the dicts in it."""

    def __init__(self, entries=None, **more):
        self.update(entries, **more)

    def __setattr__(self, name, value):
        primitive.set_plainly(self, name, EasyDict(value) if primitive.sort(value) == "dict" else value)

    __setitem__ = __setattr__

    def update(self, entries=None, **more):
        if primitive.sort(entries) == "opaque":
            self._unseen = entries
        elif entries is not None:
            [setattr(self, name, value) for name, value in entries.items()]
        [setattr(self, name, value) for name, value in more.items()]

    def __getattr__(self, name):
        if "_unseen" in vars(self):
            return self._unseen
        raise AttributeError

    def __getitem__(self, name):
        return getattr(self, name)

    def get(self, name, default=None):
        return getattr(self, name, default)

    def __contains__(self, name):
        return primitive.some_bool if "_unseen" in vars(self) else name in vars(self)

    def keys(self):
        return vars(self).keys()

    def items(self):
        return vars(self).items()

    def __iter__(self):
        return (*vars(self),)
