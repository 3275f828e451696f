"""A program as Soufflé is given it."""

import dataclasses
import functools

from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.scopes import resolve_aggregates
from ramekin.engine.front.types import Field
from ramekin.engine.plan import CheckedProgram
from ramekin.engine.planner import compiler
from ramekin.engine.planner.inline import Inliner
from ramekin.engine.souffle import printer
from ramekin.engine.souffle.bridge import Bridge
from ramekin.engine.souffle.records import Rewriter

# The first two take time in relations times clauses, to repeat what our own front end has done. The others
# remove atoms, which spoils plans.
SLOW_PASSES = (
    "SemanticChecker",
    "SubsumptionQualifierTransformer",
    "MinimiseProgramTransformer",
    "PartitionBodyLiteralsTransformer",
    "ReduceExistentialsTransformer",
)
LARGE_PROGRAM = 2000  # clauses


class Translation:
    def __init__(self, program: CheckedProgram) -> None:
        self._schema, self.clauses, _ = compiler.read(program.sources)
        self._strata = {name: relation.stratum for name, relation in program.relations.items()}
        self._inline = Inliner(self.clauses, self._schema).definitions.keys()
        self._is_large = len(self.clauses) > LARGE_PROGRAM
        self.bridge = Bridge(self._schema)
        self.inputs = [name for name, relation in program.relations.items() if relation.is_input]
        self.stored = [name for name in program.relations if name not in self._inline]
        read = {node.text for c in self.clauses for node in c.nodes()[1:] if node.kind == "atom"}
        self.ends = [name for name in self.stored if name not in read or program.relations[name].is_output]
        """The outputs, and the relations that only the host can have a use for."""

    @property
    def options(self) -> list[str]:
        return [f"--disable-transformers={','.join(SLOW_PASSES)}"] if self._is_large else []

    def text(self, outputs: list[str]) -> str:
        return "\n".join([self.rules, *self.bridge.text(self.inputs, outputs, self._rewriter.twins), ""])

    @functools.cached_property
    def rules(self) -> str:
        """The program without its input and output directives."""
        twins = self._rewriter.twins
        subsuming = {clause.head.text for clause in self.clauses if clause.is_subsumption}
        types, padded = self._schema.types, printer.padded_branches(self._schema.types)
        lines = [printer.type_declaration(node, padded) for node, _ in types.declarations.values()]
        for name, relation in self._schema.relations.items():
            extra = (Field(f"twin?{column}", relation.fields[column].type) for column in twins.get(name, ()))
            qualifiers = relation.qualifiers | ({"btree_delete"} if name in subsuming else set())
            widened = dataclasses.replace(relation, fields=(*relation.fields, *extra), qualifiers=qualifiers)
            lines += printer.relation_declaration(widened, name in self._inline)
        for clause, plan in self._rewriter.clauses():
            shown = printer.with_named_wildcards(clause) if clause.head.text in self._inline else clause
            lines.append(f"{printer.clause_text(shown)} {plan if plan and self._keeps_atoms(clause) else ''}")
        return "\n".join(lines)

    @functools.cached_property
    def _rewriter(self) -> Rewriter:
        users = (c.head.text for c in self.clauses if self._inline and self._names_inline(c))
        return Rewriter(self.clauses, self._schema, self._strata, [*self._inline, *users])

    def _names_inline(self, clause: Clause) -> bool:
        return any(node.kind == "atom" and node.text in self._inline for node in clause.nodes())

    def _keeps_atoms(self, clause: Clause) -> bool:
        """A plan counts atoms, and Soufflé adds to them when it inlines or meets an aggregate's witness."""
        return not self._names_inline(clause) and len(resolve_aggregates(clause).body) == len(clause.body)


@functools.lru_cache(maxsize=4)
def translate(program: CheckedProgram) -> Translation:
    return Translation(program)
