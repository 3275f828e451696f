"""Telling a script from a module that is only imported."""

import ast

from ramekin.extract.nodes import DEFINITIONS, walk_scope
from ramekin.extract.parsing import parse


def script_signs(content: bytes) -> tuple[bool, bool]:
    """Whether the file has a main guard, and whether it calls something at module level."""
    try:
        tree = parse(content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False, False
    nodes = list(walk_scope(statement for statement in tree.body if not isinstance(statement, DEFINITIONS)))
    return any(map(_is_main_guard, nodes)), any(isinstance(node, ast.Call) for node in nodes)


def _is_main_guard(node: ast.AST) -> bool:
    parts = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    return any(isinstance(part, ast.Name) and part.id == "__name__" for part in parts)
