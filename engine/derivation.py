"""Why a row holds: the rule that first derived it, and the rows that this rule matched."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ramekin.engine.errors import DatalogError
from ramekin.engine.plan import Rule

if TYPE_CHECKING:
    from ramekin.engine.solver import Solver

SHOWN_STEPS = 200
MAX_INDENT = 40


class Derivation:
    """One step of a derivation. Two are equal if they are about the same row."""

    def __init__(self, solver: "Solver", table: int, position: int) -> None:
        self.relation = solver.program.plan.tables[table]
        self._solver = solver
        self._key = table, position
        self._generation = solver.core.generation(table)

    @functools.cached_property
    def row(self) -> tuple[Any, ...]:
        return self._solver.core.row(*self._valid_key())

    @property
    def rule(self) -> Rule | None:
        """None for an input fact."""
        return None if self._step[0] is None else self._solver.program.rule(self._step[0])

    @property
    def premises(self) -> list["Derivation"]:
        """The rows that the rule's positive atoms matched, in the order of the atoms."""
        return [Derivation(self._solver, *key) for key in self._step[1]]

    @property
    def absent(self) -> list[str]:
        """The rule's negated atoms, as text with their values filled in."""
        tables = self._solver.program.plan.tables
        return [f"{tables[table]}({', '.join(cells)})" for table, cells in self._step[2]]

    @property
    def atom(self) -> str:
        return f"{self.relation}({', '.join(self._solver.core.cell_texts(*self._valid_key()))})"

    def walk(self) -> Iterator[tuple[int, "Derivation", bool]]:
        """Depth first: each step with its depth and whether it is new. A repeated step is not expanded."""
        seen: set[Derivation] = set()
        waiting = [(0, self)]
        while waiting:
            depth, step = waiting.pop()
            is_new = step not in seen
            yield depth, step, is_new
            if is_new:
                seen.add(step)
                waiting += [(depth + 1, premise) for premise in reversed(step.premises)]

    def lines(self, limit: int | None = None) -> Iterator[str]:
        for count, (depth, step, is_new) in enumerate(self.walk()):
            if count == limit:
                yield f"... (stopped after {limit} steps)"
                return
            indent = "  " * min(depth, MAX_INDENT) + (f"({depth}) " if depth > MAX_INDENT else "")
            rule = step.rule
            origin = "input" if rule is None else f"{rule.file}:{rule.line}" if is_new else "see above"
            yield f"{indent}{step.atom}  [{origin}]"
            yield from (f"{indent}  !{atom}" for atom in step.absent if is_new)

    @functools.cached_property
    def _step(self) -> tuple[int | None, list[tuple[int, int]], list[tuple[int, list[str]]]]:
        return self._solver.core.explain(*self._valid_key())

    def _valid_key(self) -> tuple[int, int]:
        if self._solver.core.generation(self._key[0]) != self._generation:
            raise DatalogError(
                f"{self.relation} has lost rows since this derivation was asked for; ask again"
            )
        return self._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Derivation) and (self._solver, self._key) == (other._solver, other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return "\n".join(self.lines(SHOWN_STEPS))
