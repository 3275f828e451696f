"""Findings that the project has turned off, by a comment or by its settings."""

import re
from collections.abc import Collection

from ramekin.reading.comments import statements
from ramekin.results.places import Place, Sources

IGNORE = re.compile(r"#\s*ramekin:\s*ignore(?:\s*\[([^]]*)\]|(?![\w-]|\s*\[))")
EVERY_CODE = "*"


class Silencer:
    def __init__(self, sources: Sources, select: Collection[str], ignore: Collection[str]) -> None:
        """An empty `select` means every code."""
        self._sources = sources
        self._select = select
        self._ignore = ignore
        self._comments: dict[str, dict[int, set[str]]] = {}

    def silences(self, place: Place, code: str) -> bool:
        if code in self._ignore or (self._select and code not in self._select):
            return True
        if place.file not in self._comments:
            self._comments[place.file] = ignored_codes(self._sources.lines(place.file))
        return not self._comments[place.file].get(place.line, set()).isdisjoint({code, EVERY_CODE})


def ignored_codes(lines: list[str]) -> dict[int, set[str]]:
    """By line. A comment covers its whole statement, since formatters move it from one line to another."""
    ignored: dict[int, set[str]] = {}
    for span, comments in statements(lines):
        listed = (found[1] for comment in comments.values() for found in IGNORE.finditer(comment))
        codes = {
            code.strip() for text in listed for code in (EVERY_CODE if text is None else text).split(",")
        }
        ignored.update(dict.fromkeys(span if codes else (), codes))
    return ignored
