"""What goes into the extractor, and what comes out."""

import hashlib
from dataclasses import dataclass, field

Row = tuple[int | float | str, ...]
Facts = dict[str, list[Row]]

# Each module numbers its instructions and variables within a range of its own.
NUMBER_BITS = 24


class UnreadableSourceError(Exception):
    """The file is not Python that this interpreter can parse."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line
        self.reason = reason


class Placed(int):
    """An integer in a file of settings."""

    place: tuple[str, int, int, int]
    """The file, the line, and the columns where it starts and ends."""

    def __new__(cls, number: int, place: tuple[str, int, int, int]) -> "Placed":
        made = super().__new__(cls, number)
        made.place = place
        return made


@dataclass(frozen=True)
class Source:
    """A file, and how it was reached."""

    file: str
    """Its path as results name it."""
    dotted: str
    """The prefix of its definitions' full names; for a stub, its namespace."""
    name: str
    """Its `__name__`."""
    package: str = ""
    """What relative imports start from."""
    location: str = ""
    """Its `__file__`."""
    stub: bool = False
    is_lazy: bool = False
    """Whether it belongs to a package that loads its modules on demand."""
    omitted: tuple[str, ...] = ()
    """The modules or functions of a catalogue that are not to be run."""
    registrar: str = ""
    """The decorator that would register those functions."""
    variant: str = ""
    """What tells this use of the file from others under the same name, as when modules `exec` it."""

    def absolute(self, module: str | None, level: int) -> str:
        """The full name of a module that is imported from this many levels up."""
        package = [part for part in self.package.split(".") if part] if level else []
        return ".".join([*package[: max(0, len(package) + 1 - level)], *filter(None, [module])])

    @property
    def instance(self) -> str:
        return self.name + self.variant

    @property
    def code(self) -> str:
        return f"{self.instance}:{self.file}"

    @property
    def first_number(self) -> int:
        """Depends on this file alone, so that facts can be cached and files read in any order."""
        digest = hashlib.sha256(self.code.encode(errors="surrogatepass")).digest()
        return (int.from_bytes(digest[:5]) >> 2 | 1) << NUMBER_BITS


@dataclass
class ModuleFacts:
    """The facts of one file. Most functions are never called, so their bodies are kept apart."""

    outline: Facts = field(default_factory=dict)
    bodies: dict[str, Facts] = field(default_factory=dict)
