"""Syntactic signs of what a loop is for. The rules spend their budget by them."""

import ast
from collections.abc import Sequence

from ramekin.extract.nodes import bound_names, last_name, walk_scope
from ramekin.extract.scopes import Scope

COLLECTORS = frozenset({"append", "extend", "insert", "add", "add_module", "setattr", "update"})
# What these give is never a size, so a loop that calls one fills a table of numbers.
WAVES = frozenset({"sin", "cos"})
SHORT_BODY = 4


def loop_form(target: ast.expr | None, body: Sequence[ast.AST]) -> str:
    """Whether each step matters a lot ("builds"), may matter ("ordered"), or is like the last ("repeats")."""
    nodes = list(walk_scope(body))
    if any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes):
        return "yields"
    targets = {node.id for node in ast.walk(target) if isinstance(node, ast.Name)} if target else set()
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    kept = _kept(body)
    if any(_is_chosen_by(call.func, targets) for call in calls):
        return "builds"
    if any(isinstance(node, (ast.For, ast.While, ast.With)) for node in nodes):
        return "repeats"
    if any(_fills_one_of_several(node) for node in kept) or any(last_name(c.func) in WAVES for c in calls):
        return "repeats"
    is_short = sum(isinstance(node, ast.stmt) for node in nodes) <= SHORT_BODY
    indexes = any(isinstance(node, ast.Subscript) and _mentions(node.slice, targets) for node in nodes)
    is_short = is_short and not _starts_afresh(body, targets)
    return "ordered" if kept or is_short or indexes else "repeats"


def makers(body: Sequence[ast.AST], assigned: Sequence[str], scope: Scope) -> list[ast.expr]:
    """The callees in what a step collects that can be read before the loop with no effect."""
    changing = {*assigned, *(name for node in walk_scope(body) for name in bound_names(node))}
    found = {}
    for callee in (part.func for part in walk_scope(_kept(body)) if isinstance(part, ast.Call)):
        root = callee
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name) or root.id in changing or "." in root.id:
            continue
        if root is callee or root.id in scope.owner(root.id).imported:
            found[ast.unparse(callee)] = callee
    return list(found.values())


def _kept(body: Sequence[ast.AST]) -> list[ast.expr]:
    """What a step adds to a container."""
    calls = (node for node in walk_scope(body) if isinstance(node, ast.Call))
    collected = [call for call in calls if last_name(call.func) in COLLECTORS]
    return [*collected, *(node for node in body if isinstance(node, ast.expr))]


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
