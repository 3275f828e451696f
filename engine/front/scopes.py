"""Decides what each variable in an aggregate means.

A variable is local to its aggregate if it appears nowhere else, or if it is the term being aggregated.
Locals get a unique name. One that the rest of the clause binds is a parameter. One that the rest only uses
is a witness of `min` or `max`: the aggregate's body is repeated outside to bind it.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping

from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.syntax import Node, Passage


def resolve_aggregates(clause: Clause) -> Clause:
    if "aggregate" not in [node.kind for node in clause.nodes()]:
        return clause
    (head,), body = _Resolver(clause.passage).scope([clause.head], list(clause.body), set())
    return clause.rewritten(head, tuple(body))


def written_name(variable: str) -> str:
    return variable.partition(" ")[0]


def _outside_aggregates(roots: Iterable[Node]) -> Iterator[Node]:
    for root in roots:
        yield root
        if root.kind != "aggregate":
            yield from _outside_aggregates(root.children)


def _variables(roots: Iterable[Node]) -> set[str]:
    return {node.text for node in _outside_aggregates(roots) if node.kind == "variable"}


def _renamed(node: Node, names: Mapping[str, str]) -> Node:
    if node.kind == "variable":
        return node.with_text(names.get(node.text, node.text))
    return node.with_children([_renamed(child, names) for child in node.children])


def _pattern_variables(term: Node) -> set[str]:
    if term.kind in ("atom", "record", "branch", "cast"):
        return {name for child in term.children for name in _pattern_variables(child)}
    return {term.text} if term.kind == "variable" else set()


def _is_known(term: Node, bound: set[str]) -> bool:
    return (
        all(node.kind != "wildcard" for node in _outside_aggregates([term])) and _variables([term]) <= bound
    )


def _bound(body: list[Node], given: set[str], pending: Node | None = None) -> set[str]:
    """The variables that `body` binds without the value of the aggregate `pending`."""
    bound = given.union(*(_pattern_variables(literal) for literal in body))
    equations = [literal.children for literal in body if literal.is_equation()]
    for _ in equations:
        for known, other in (*equations, *(sides[::-1] for sides in equations)):
            if _is_known(known, bound) and not any(node is pending for node in known.walk()):
                bound |= _pattern_variables(other)
    return bound


class _Resolver:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.serials = itertools.count()

    def scope(self, results: list[Node], body: list[Node], given: set[str]) -> tuple[list[Node], list[Node]]:
        visible = given | _variables([*results, *body])
        bound = _bound(body, given)
        witnessing: list[Node] = []

        def rewrite(node: Node) -> Node:
            if node.kind != "aggregate":
                return node.with_children([rewrite(child) for child in node.children])
            return self._aggregate(node, _bound(body, given, node), visible - bound, witnessing)

        return [rewrite(node) for node in results], [rewrite(node) for node in body] + witnessing

    def _aggregate(self, node: Node, bound: set[str], unbound: set[str], witnessing: list[Node]) -> Node:
        inner, *targets = node.children
        mentioned = node.variables()
        aggregated = {target.text for target in targets if target.kind == "variable"}
        witnesses = mentioned & unbound & _bound(list(inner.children), bound)
        shadowing = aggregated & _bound(list(inner.children), bound - aggregated)
        parameters = (mentioned & (bound | unbound)) - witnesses - shadowing
        if witnesses and node.text not in ("min", "max"):
            name = written_name(min(witnesses))
            raise self.passage.error(
                node, f"variable {name} is bound only inside {node.text}, but used outside"
            )
        targets, literals = self._instance(node, mentioned - parameters, parameters)
        resolved = node.with_children([inner.with_children(literals), *targets])
        if not witnesses:
            return resolved
        value = Node("variable", f"{node.text} {next(self.serials)}", (), node.offset)
        targets, literals = self._instance(node, mentioned - parameters - witnesses, parameters)
        witnessing += literals
        witnessing += [Node("constraint", "=", (value, term), node.offset) for term in (resolved, targets[0])]
        return value

    def _instance(self, node: Node, local: set[str], parameters: set[str]) -> tuple[list[Node], list[Node]]:
        serial = next(self.serials)
        inner, *targets = _renamed(node, {name: f"{name} {serial}" for name in local}).children
        return self.scope(targets, list(inner.children), parameters)
