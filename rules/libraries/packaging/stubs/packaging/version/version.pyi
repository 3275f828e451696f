import primitive

class InvalidVersion(ValueError): ...

class Version:
    """Only plain releases, such as 2.1.0, are compared exactly."""

    def __make__(text):
        return primitive.wrap("packaging.version.Version", primitive.formatted(text, ""))

    def __str__(self):
        return primitive.part(self, 0)

    @property
    def release(self):
        return tuple([int(part) for part in self.base_version.split(".")])

    @property
    def base_version(self):
        text = primitive.part(self, 0)
        return text if primitive.is_known(primitive.release_rank(text)) else primitive.some_text

    @property
    def major(self):
        return self.release[0]

    @property
    def minor(self):
        return (*self.release, 0)[1]

    @property
    def micro(self):
        return (*self.release, 0, 0)[2]

    def _above(self, other):
        return primitive.release_rank(primitive.part(self, 0)) - primitive.release_rank(
            primitive.part(other, 0)
        )

    def __eq__(self, other):
        return self._above(other) == 0 if isinstance(other, Version) else NotImplemented

    def __lt__(self, other):
        return self._above(other) < 0

    def __le__(self, other):
        return self._above(other) <= 0

    def __gt__(self, other):
        return self._above(other) > 0

    def __ge__(self, other):
        return self._above(other) >= 0

parse = Version
