"""The tensors of a file by where their names stand, for showing beside the source."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ramekin.extract.notebooks import parse_cell
from ramekin.extract.scopes import FUNCTIONS, parameters
from ramekin.results.result import Result

RETURNED = "return"
NAMED_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
Members = dict[tuple[str, str, int, str], list[str]]


class Slot(NamedTuple):
    """A name or `return` in the source. Lines count from 1, and columns characters from 0."""

    line: int
    start: int
    end: int
    name: str
    members: tuple[str, ...]
    is_binding: bool


def members_of(result: Result) -> Members:
    """By file, function, line and name. Parameters and returned values have line 0."""
    members: Members = defaultdict(list)
    for file, function, name, dtype, shape in result.rows("tensor_param"):
        members[file, function, 0, name].append(f"{dtype} {shape}")
    for file, function, dtype, shape in result.rows("tensor_return"):
        members[file, function, 0, RETURNED].append(f"{dtype} {shape}")
    for file, function, line, name, dtype, shape in result.rows("tensor_var"):
        members[file, function, line, name].append(f"{dtype} {shape}")
    return members


def slots(members: Members, file: str, tree: ast.Module, lines: list[str]) -> list[Slot]:
    """Each binding of a tensor, and each read of one; a read shows the binding that stands last before it."""
    found: list[Slot] = []
    bodies: list[tuple[str, ast.AST]] = [("", tree)]
    while bodies:
        path, body = bodies.pop()
        latest: dict[str, tuple[str, ...]] = {}
        for node, name, line in _names(body):
            if isinstance(node, NAMED_SCOPES):
                bodies.append((f"{path}.{name}".lstrip("."), node))
                continue
            if line is not None:
                latest[name] = tuple(members.get((file, path or "<module>", line, name), ()))
            if latest.get(name) and node.lineno <= len(lines):
                start = len(
                    lines[node.lineno - 1].encode(errors="replace")[: node.col_offset].decode(errors="ignore")
                )
                found.append(
                    Slot(node.lineno, start, start + len(name), name, latest[name], line is not None)
                )
    return sorted(found)


def parse(text: str) -> ast.Module:
    """An empty module for text that is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse_cell(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _names(body: ast.AST) -> Iterator[tuple[ast.stmt | ast.expr | ast.arg, str, int | None]]:
    """Names in the order of execution. A binding comes with the line under which results list it."""
    if isinstance(body, FUNCTIONS):
        yield from ((parameter, parameter.arg, 0) for parameter, _ in parameters(body.args))
    stack: list[tuple[ast.AST, int]] = [(statement, 0) for statement in reversed(vars(body)["body"])]
    while stack:
        node, line = stack.pop()
        line = node.lineno if isinstance(node, (ast.stmt, ast.NamedExpr)) else line
        if isinstance(node, NAMED_SCOPES):
            yield node, node.name, None
        elif isinstance(node, ast.Name):
            yield node, node.id, line if isinstance(node.ctx, ast.Store) else None
        elif not isinstance(node, (ast.Lambda, ast.comprehension)):
            if isinstance(node, ast.Return):
                yield node, RETURNED, 0
            # The value of an assignment, and the subject of a loop, are read before the targets are bound.
            first = getattr(node, "iter", None) or getattr(node, "value", None)
            children = sorted(ast.iter_child_nodes(node), key=lambda child: child is not first)
            stack.extend((child, line) for child in reversed(children))
