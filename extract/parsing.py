"""Parsing the user's code."""

import ast
import warnings


def parse(content: str | bytes) -> ast.Module:
    """Python's own warnings about it, as for an invalid escape, are not Ramekin's to print."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(content)
