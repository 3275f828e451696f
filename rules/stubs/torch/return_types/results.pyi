"""The named tuples that operations return."""

class _Selection(tuple):
    @property
    def values(self):
        return self[0]

    @property
    def indices(self):
        return self[1]

class aminmax(tuple):
    @property
    def min(self):
        return self[0]

    @property
    def max(self):
        return self[1]
