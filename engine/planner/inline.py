"""Replaces atoms of `inline` relations by the bodies of their clauses.

Such a relation need not bind its own columns, as in `small(x) :- x < 10.`, so it cannot always be computed.
"""

import itertools

from ramekin.engine.front.clauses import MAX_ALTERNATIVES, Clause
from ramekin.engine.front.schema import Schema
from ramekin.engine.front.syntax import Node


class Inliner:
    def __init__(self, clauses: list[Clause], schema: Schema) -> None:
        self._schema = schema
        self._serials = itertools.count()
        self.definitions: dict[str, list[Clause]] = {
            name: []
            for name, relation in schema.relations.items()
            if relation.qualifiers & {"inline", "no_inline", "eqrel"} == {"inline"}
        }
        for clause in clauses:
            self.definitions.get(clause.head.text, []).append(clause)
        for name in self.definitions:
            if self._is_cyclic(name):
                node, passage = schema.relations[name].statement
                raise passage.error(node, f"{name} cannot be inline, because it would contain itself")

    def expand(self, clause: Clause) -> list[Clause]:
        if not self.definitions or self.definitions.keys().isdisjoint(node.text for node in clause.nodes()):
            return [clause]
        return [clause.rewritten(clause.head, body) for body in self._bodies(clause.body, clause)]

    def _is_cyclic(self, name: str) -> bool:
        reached = [name]
        for user in reached:
            clauses = self.definitions[user]
            read = {n.text for c in clauses for literal in c.body for n in literal.walk() if n.kind == "atom"}
            if name in read:
                return True
            reached += read.intersection(self.definitions).difference(reached)
        return False

    def _bodies(self, literals: tuple[Node, ...], user: Clause) -> list[tuple[Node, ...]]:
        bodies: list[tuple[Node, ...]] = [()]
        for literal in literals:
            choices = self._choices(literal, user)
            if len(bodies) * len(choices) > MAX_ALTERNATIVES:
                raise user.passage.error(literal, f"inlining gives more than {MAX_ALTERNATIVES:,} rules")
            bodies = [start + rest for start in bodies for rest in choices]
        return bodies

    def _choices(self, literal: Node, user: Clause) -> list[tuple[Node, ...]]:
        atom = literal.children[0] if literal.kind == "not" else literal
        if atom.kind != "atom" or atom.text not in self.definitions:
            return [(literal,)]
        instances = [self._instance(atom, clause) for clause in self.definitions[atom.text]]
        bodies = [body for instance in instances for body in self._bodies(instance, user)]
        if literal is atom:
            return bodies
        for clause in self.definitions[atom.text]:
            columns = {node.text for node in clause.head.walk()}
            atoms = (node for part in clause.body if part.kind == "atom" for node in part.walk())
            if any(node.kind == "variable" and node.text not in columns for node in atoms):
                raise user.passage.error(
                    atom, f"{atom.text} is inline and has variables of its own, so it cannot be negated"
                )
        at = literal.offset
        counts = [Node("aggregate", "count", (Node("and", "", body, at),), at) for body in bodies]
        return [tuple(Node("constraint", "=", (Node("number", "0", (), at), count), at) for count in counts)]

    def _instance(self, atom: Node, clause: Clause) -> tuple[Node, ...]:
        serial, at = next(self._serials), atom.offset

        def copy(node: Node) -> Node:
            text = f"{node.text} inlined {serial}" if node.kind == "variable" else node.text
            return Node(node.kind, text, tuple(copy(child) for child in node.children), at)

        equations = []
        fields = self._schema.relations[atom.text].fields
        for field, given, defined in zip(fields, atom.children, clause.head.children, strict=True):
            column = Node("variable", f"{field.name} column {serial}", (), at)
            sides = Node("cast", field.type, (column,), at), given, copy(defined)
            equations += [Node("constraint", "=", (column, side), at) for side in sides]
        return (*equations, *(copy(literal) for literal in clause.body))
