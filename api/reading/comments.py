"""The lines of a source file, and the statement that each comment stands in."""

import contextlib
import io
import re
import tokenize
from collections.abc import Iterator

from ramekin.extract.parsing import tokens


def source_lines(content: bytes) -> list[str]:
    """Some Pythons run a file whose comments do not fit its encoding, so no byte is refused."""
    content = re.sub(rb"\r\n?", b"\n", content)
    try:
        text = content.decode(tokenize.detect_encoding(io.BytesIO(content).readline)[0], "replace")
    except (SyntaxError, LookupError, ValueError):
        text = content.decode("utf-8-sig", "replace")
    return text.split("\n")


def statements(lines: list[str]) -> Iterator[tuple[range, dict[int, str]]]:
    """The lines of each simple statement or head of a compound one, and its comments by line.

    A comment between statements counts as one of its own.
    """
    comments: dict[int, str] = {}
    first = 0
    # If the rest is no Python, the statements so far still hold.
    with contextlib.suppress(tokenize.TokenError, SyntaxError, UnicodeError):
        for token in tokens(lines):
            line = token.start[0]
            if token.type == tokenize.COMMENT and first:
                comments[line] = token.string
            elif token.type == tokenize.COMMENT:
                yield range(line, line + 1), {line: token.string}
            elif token.type == tokenize.NEWLINE:
                yield range(first or line, line + 1), comments
                comments, first = {}, 0
            elif token.string.strip():
                first = first or line
