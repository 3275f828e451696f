"""Findings that the project has turned off, by a comment or by its settings."""

import re
import tokenize
from collections.abc import Collection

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
    codes: set[str] = set()
    first = 0
    try:
        for token in tokenize.generate_tokens(iter([f"{line}\n" for line in lines]).__next__):
            if token.type == tokenize.COMMENT:
                if first and (comment := IGNORE.search(token.string)):
                    codes |= (
                        {EVERY_CODE}
                        if comment[1] is None
                        else {code.strip() for code in comment[1].split(",")}
                    )
            elif token.type == tokenize.NEWLINE:
                ignored.update(dict.fromkeys(range(first, token.end[0] + 1) if codes else (), codes))
                codes, first = set(), 0
            elif token.string.strip():
                first = first or token.start[0]
    except (tokenize.TokenError, SyntaxError):
        pass  # The file has changed since it was analysed; the comments so far still hold.
    return ignored
