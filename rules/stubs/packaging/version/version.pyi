import primitive

class InvalidVersion(ValueError): ...

class Version:
    """Only plain releases, such as 2.1.0, are compared exactly."""

    def __make__(text):
        return primitive.wrap("packaging.version.Version", str(text))

    def __str__(self):
        return primitive.part(self, 0)

    @property
    def release(self):
        text = primitive.part(self, 0)
        is_plain = primitive.text_matches(text, r"\d+(\.\d+)*")
        if not (primitive.is_known(is_plain) and is_plain):
            return primitive.each(primitive.some_int, 3)
        return tuple([int(part) for part in text.split(".")])

    @property
    def base_version(self):
        return str(self) if primitive.is_known(self.major) else primitive.some_text

    @property
    def major(self):
        return self.release[0]

    @property
    def minor(self):
        return (*self.release, 0)[1]

    @property
    def micro(self):
        return (*self.release, 0, 0)[2]

    def _rank(self):
        parts = (*self.release, 0, 0, 0)
        return ((parts[0] * 10000 + parts[1]) * 10000 + parts[2]) * 10000 + parts[3]

    def __eq__(self, other):
        return self._rank() == other._rank() if isinstance(other, Version) else NotImplemented

    def __lt__(self, other):
        return self._rank() < other._rank()

    def __le__(self, other):
        return self._rank() <= other._rank()

    def __gt__(self, other):
        return self._rank() > other._rank()

    def __ge__(self, other):
        return self._rank() >= other._rank()

parse = Version
