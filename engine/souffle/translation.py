"""A program as Soufflé is given it."""

import functools

from ramekin.engine import compiler
from ramekin.engine.clauses import Clause
from ramekin.engine.inline import Inliner
from ramekin.engine.lower import lower
from ramekin.engine.program import Program
from ramekin.engine.scopes import resolve_aggregates
from ramekin.engine.souffle import plans, printer
from ramekin.engine.souffle.bridge import Bridge


class Translation:
    def __init__(self, program: Program) -> None:
        self._schema, self.clauses, _ = compiler.read(program.sources)
        self._strata = {name: relation.stratum for name, relation in program.relations.items()}
        self._inline = Inliner(self.clauses, self._schema).definitions.keys()
        self.bridge = Bridge(self._schema)
        self.inputs = [name for name, relation in program.relations.items() if relation.is_input]
        self.stored = [name for name in program.relations if name not in self._inline]
        read = {node.text for c in self.clauses for node in c.nodes()[1:] if node.kind == "atom"}
        self.ends = [name for name in self.stored if name not in read or program.relations[name].is_output]
        """The outputs, and the relations that only the host can have a use for."""

    def text(self, outputs: list[str]) -> str:
        return "\n".join([self.rules, *self.bridge.text(self.inputs, outputs), ""])

    @functools.cached_property
    def rules(self) -> str:
        """The program without its input and output directives."""
        lines = [printer.type_declaration(node) for node, _ in self._schema.types.declarations.values()]
        for name, relation in self._schema.relations.items():
            lines += printer.relation_declaration(relation, name in self._inline)
        lines += (f"{printer.clause_text(clause)} {self._plan(clause)}" for clause in self.clauses)
        return "\n".join(lines)

    def _plan(self, clause: Clause) -> str:
        # A plan counts atoms, and Soufflé adds to them when it inlines or meets an aggregate's witness.
        atoms = [literal.text for literal in clause.body if literal.kind == "atom"]
        resolved = resolve_aggregates(clause)
        named = {node.text for node in clause.nodes() if node.kind == "atom"}
        if len(atoms) < 2 or named & self._inline or len(resolved.body) != len(clause.body):
            return ""
        return plans.plan(lower(resolved, self._schema), self._strata)


@functools.lru_cache(maxsize=4)
def translate(program: Program) -> Translation:
    return Translation(program)
