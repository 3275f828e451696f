"""The body of a clause as Soufflé will join it: its atoms, and what each variable is equated with."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.schema import Schema
from ramekin.engine.front.syntax import Node

PATTERNS = ("record", "branch")
WILDCARD = Node("wildcard", "_", (), 0)


class Leaf(NamedTuple):
    """A part of a pattern that is not taken apart further."""

    term: Node
    type: str


def variable(name: str) -> Node:
    return Node("variable", name, (), 0)


def equation(left: Node, right: Node) -> Node:
    return Node("constraint", "=", (left, right), 0)


def definition(literal: Node) -> Iterator[tuple[str, Node]]:
    """Each side of an equation that is a variable, with the other side."""
    if literal.is_equation():
        for side, other in itertools.permutations(literal.children):
            if side.kind == "variable":
                yield side.text, other


class Join:
    def __init__(self, clause: Clause, schema: Schema) -> None:
        self.clause, self.schema = clause, schema
        self.atoms = [literal for literal in clause.body if literal.kind == "atom"]
        self.columns: dict[str, tuple[Node, int]] = {}
        """Where each variable that is a whole column first stands. Its patterns are matched there."""
        for atom in self.atoms:
            for position, term in enumerate(atom.children):
                if term.kind == "variable":
                    self.columns.setdefault(term.text, (atom, position))
        self.equations = [pair for literal in clause.body for pair in definition(literal)]
        self.patterns: dict[str, list[Node]] = {}
        for name, term in self.equations:
            if term.kind in PATTERNS:
                self.patterns.setdefault(name, []).append(term)
        self.leaves = {
            name: [leaf for term in terms for leaf in self._leaves(term, self.type_of(name), {name})]
            for name, terms in self.patterns.items()
            if name in self.columns
        }

    def type_of(self, name: str) -> str:
        atom, position = self.columns[name]
        return self.schema.relations[atom.text].fields[position].type

    def can_build(self, name: str, known: set[str]) -> bool:
        """Whether the record `name` can be put together from `known` variables."""
        # A record that is built for a lookup has no type, so Soufflé would read a literal in it as signed.
        return len(self.patterns.get(name, ())) == 1 and all(
            (term.text in known if term.kind == "variable" else term.kind in ("string", "number", "nil"))
            and self.schema.types.kinds[type_name] not in ("float", "unsigned")
            for term, type_name in self.leaves[name]
        )

    def narrowed(self, name: str, kept: dict[str, str]) -> Node:
        """The pattern of `name` with `_` for all but the `kept` variables, which are renamed."""

        def narrow(term: Node, seen: set[str]) -> Node:
            if term.kind == "variable" and term.text in kept:
                return variable(kept[term.text])
            if self._is_nested(term, seen):
                return narrow(self.patterns[term.text][0], seen | {term.text})
            fields = [narrow(field, seen) for field in term.children] if term.kind in PATTERNS else []
            if all(field.kind == "wildcard" for field in fields):
                return WILDCARD
            return term.with_children(fields)

        return narrow(self.patterns[name][0], {name})

    def _is_nested(self, term: Node, seen: set[str]) -> bool:
        name = term.text
        return term.kind == "variable" and name in self.patterns and name not in {*self.columns, *seen}

    def _leaves(self, term: Node, type_name: str, seen: set[str]) -> Iterator[Leaf]:
        types = self.schema.types
        if self._is_nested(term, seen):
            for pattern in self.patterns[term.text]:
                yield from self._leaves(pattern, type_name, seen | {term.text})
        elif term.kind in PATTERNS:
            fields = types.branches[term.text].fields if term.kind == "branch" else types.records[type_name]
            for child, field in zip(term.children, fields, strict=True):
                yield from self._leaves(child, field.type, seen)
        else:
            yield Leaf(term, type_name)
