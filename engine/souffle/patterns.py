"""Leaves each variable one pattern, since Soufflé aborts on a variable that only a second one binds."""

from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.syntax import Node
from ramekin.engine.souffle.joins import PATTERNS, definition, equation, variable


class ClashError(Exception):
    """No value matches both patterns."""


def with_single_patterns(clause: Clause) -> Clause | None:
    """None if two patterns exclude each other, so that the clause gives no row."""
    body: list[Node] = []
    places: dict[str, tuple[int, Node]] = {}
    waiting, leaders = list(clause.body), _leaders(clause)
    for literal in waiting:
        matches = [(name, term) for name, term in definition(literal) if term.kind in PATTERNS]
        if not matches:
            body.append(literal)
            continue
        ((name, pattern),) = matches
        leader = leaders.get(name, name)
        if leader not in places:
            places[leader] = len(body), pattern
            body.append(literal)
            continue
        index, earlier = places[leader]
        try:
            places[leader] = index, (both := _unified(earlier, pattern, waiting))
        except ClashError:
            return None
        body[index] = equation(variable(leader), both)
    return clause.rewritten(clause.head, tuple(body))


def _leaders(clause: Clause) -> dict[str, str]:
    """One name for each group of variables that are equated, since Soufflé makes them one."""
    leaders: dict[str, str] = {}
    for name, term in (pair for literal in clause.body for pair in definition(literal)):
        if term.kind == "variable":
            kept, dropped = leaders.setdefault(name, name), leaders.setdefault(term.text, term.text)
            leaders = {each: kept if leader == dropped else leader for each, leader in leaders.items()}
    return leaders


def _unified(first: Node, second: Node, equations: list[Node]) -> Node:
    """A term that matches what both do, given what it adds to `equations`."""
    if "wildcard" in (first.kind, second.kind):
        return first if second.kind == "wildcard" else second
    if first.kind in PATTERNS and second.kind in PATTERNS:
        if first.kind == "branch" and first.text != second.text:
            raise ClashError
        pairs = zip(first.children, second.children, strict=True)
        return first.with_children([_unified(a, b, equations) for a, b in pairs])
    if {first.kind, second.kind} == {"record", "nil"}:
        raise ClashError
    kept, other = (second, first) if second.kind == "variable" else (first, second)
    if (kept.kind, kept.text, kept.children) != (other.kind, other.text, other.children):
        equations.append(equation(kept, other))
    return kept
