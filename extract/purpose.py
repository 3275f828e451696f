"""Syntactic signs of what a loop or a call is for. The rules spend their budget by them."""

import ast
from collections.abc import Sequence

from ramekin.extract.scopes import walk_scope

COLLECTORS = frozenset({"append", "extend", "insert", "add", "add_module", "setattr", "update"})
# What these give is never a size, so a loop that calls one fills a table of numbers.
WAVES = frozenset({"sin", "cos"})
SHORT_BODY = 4


def loop_purpose(target: ast.expr | None, body: Sequence[ast.AST]) -> str:
    """Whether each step matters a lot ("builds"), may matter ("ordered"), or is like the last ("repeats")."""
    nodes = list(walk_scope(body))
    if any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes):
        return "yields"
    targets = {node.id for node in ast.walk(target) if isinstance(node, ast.Name)} if target else set()
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    kept: list[ast.AST] = [call for call in calls if last_name(call.func) in COLLECTORS]
    kept += [node for node in body if isinstance(node, ast.expr)]
    if any(_constructs(node) for node in kept) or any(_is_chosen_by(call.func, targets) for call in calls):
        return "builds"
    if any(isinstance(node, (ast.For, ast.While, ast.With)) for node in nodes):
        return "repeats"
    if any(_fills_one_of_several(node) for node in kept) or any(last_name(c.func) in WAVES for c in calls):
        return "repeats"
    is_short = sum(isinstance(node, ast.stmt) for node in nodes) <= SHORT_BODY
    indexes = any(isinstance(node, ast.Subscript) and _mentions(node.slice, targets) for node in nodes)
    is_short = is_short and not _starts_afresh(body, targets)
    return "ordered" if kept or is_short or indexes else "repeats"


def last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _constructs(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) and last_name(part.func)[:1].isupper() for part in ast.walk(node))


def _fills_one_of_several(node: ast.AST) -> bool:
    """As in `groups[key].append(x)`, where each exact step multiplies the lists' possible lengths."""
    match node:
        case ast.Call(ast.Attribute(ast.Subscript())):
            return True
    return False


def _starts_afresh(body: Sequence[ast.AST], targets: set[str]) -> bool:
    """As in `y = sample(x); print(y)`, where a step uses nothing of the counter or of the step before."""
    match body:
        case [ast.Assign([ast.Name(name)], ast.Call() as call), *rest] if targets:
            only_uses = all(isinstance(node, ast.Expr) for node in rest)
            return only_uses and not _mentions(call, {name}) and not any(_mentions(n, targets) for n in body)
    return False


def _is_chosen_by(callee: ast.expr, targets: set[str]) -> bool:
    return isinstance(callee, (ast.Name, ast.Subscript, ast.Call)) and _mentions(callee, targets)


def _mentions(node: ast.AST, names: set[str]) -> bool:
    return any(isinstance(part, ast.Name) and part.id in names for part in ast.walk(node))
