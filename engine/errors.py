"""What can go wrong with a Datalog program, and where."""

from collections.abc import Iterable
from typing import NamedTuple

SHOWN_SOURCE_WIDTH = 240


class DatalogError(Exception):
    """A program or its facts are unusable. The message is one line."""


class BudgetExceeded(DatalogError):
    """Solving stopped at the row budget. The message names the rule that derived most."""

    file = ""
    """Where that rule is written."""


class Place(NamedTuple):
    """A position in a rule file, with the text of its line."""

    file: str
    line: int
    column: int
    source: str

    def describe(self, problem: str) -> str:
        source = " ".join(self.source.split())
        if len(source) > SHOWN_SOURCE_WIDTH:
            source = source[:SHOWN_SOURCE_WIDTH] + "..."
        return one_line(f"{self.file}:{self.line}:{self.column}: {problem}: {source}".removesuffix(": "))


def one_line(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A remark that names the nearest of `known`, if any is near."""
    import difflib

    nearest = difflib.get_close_matches(name, list(known), n=1)
    return f" (did you mean {nearest[0]}?)" if nearest else ""
