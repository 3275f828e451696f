import primitive

class _StateDict:
    """Most state dicts are only saved, so the entries are not listed until something reads them."""

    def __init__(self, module, prefix, columns=None):
        primitive.set_fields(self, module=module, prefix=prefix, changes=None, columns=columns)

    def _column(self, index):
        """Its paths (0) or its tensors (1), as they were when it was saved, or else as they are."""
        if self.columns is not None:
            return self.columns[index]
        return primitive.registered(self.module, "state", ("path", "value")[index])

    def _kept(self, memo=None):
        if self.changes is not None:
            return self.copy()
        return _StateDict(self.module, self.prefix, (self._column(0), self._column(1)))

    __copy__ = __deepcopy__ = _kept

    def items(self):
        if self.changes is not None:
            return self.changes.items()
        if self.columns is None:
            pairs = primitive.registered(self.module, "state", "both")
        else:
            pairs = primitive.zipped(self.columns)
        return [(self.prefix + name, tensor) for name, tensor in pairs] if self.prefix else pairs

    def keys(self):
        if self.changes is not None:
            return self.changes.keys()
        return [name for name, _ in self.items()] if self.prefix else self._column(0)

    def __iter__(self):
        return (*self.keys(),)

    def values(self):
        return self._column(1) if self.changes is None else self.changes.values()

    def __len__(self):
        return len(self.values())

    def __contains__(self, name):
        return name in (self.keys() if self.changes is None else self.changes)

    def __getitem__(self, name):
        if self.changes is not None:
            return self.changes[name]
        if self.columns is not None and primitive.is_known(len(self)):
            return self._changeable()[name]
        if primitive.is_known(name):
            return self.module.get_submodule(name[len(self.prefix) :])
        return self.values()[primitive.some_int]

    def get(self, name, default=None):
        return self[name] if name in self else default

    def copy(self):
        return {name: tensor for name, tensor in self.items()}

    def _changeable(self):
        if self.changes is None:
            self.changes = self.copy()
        return self.changes

    def __setitem__(self, name, tensor):
        self._changeable()[name] = tensor

    def __delitem__(self, name):
        del self._changeable()[name]

    def pop(self, name, *default):
        return self._changeable().pop(name, *default)

    def update(self, *sources, **entries):
        self._changeable().update(*sources, **entries)

class _IncompatibleKeys:
    def __init__(self):
        self.missing_keys = [*primitive.each(primitive.some_text, primitive.dynamic)]
        self.unexpected_keys = [*primitive.each(primitive.some_text, primitive.dynamic)]

    def __iter__(self):
        return self.missing_keys, self.unexpected_keys
