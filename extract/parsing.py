"""Parsing the user's code."""

import ast
import tokenize
import warnings
from collections.abc import Iterable, Iterator


def parse(content: str | bytes) -> ast.Module:
    """Python's own warnings about it, as for an invalid escape, are not Ramekin's to print."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(content)


def tokens(lines: Iterable[str]) -> Iterator[tokenize.TokenInfo]:
    """Of lines that come without their ends."""
    return tokenize.generate_tokens((f"{line}\n" for line in lines).__next__)


def first_line(statement: ast.stmt) -> int:
    """That of its first decorator, if it has any."""
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
