"""Why a row holds: the rule that first derived it, and the rows that this rule matched."""

import functools
from collections.abc import Iterator
from typing import Any

from ramekin.engine import _core
from ramekin.engine.errors import DatalogError
from ramekin.engine.plan import CheckedProgram, Rule

SHOWN_STEPS = 200
MAX_INDENT = 40


class Derivation:
    """One step of a derivation. Two are equal if they are about the same row."""

    def __init__(self, program: CheckedProgram, core: _core.Core, table: int, position: int) -> None:
        self.relation = program.plan.tables[table]
        self._program, self._core = program, core
        self._key = table, position
        self._generation = core.generation(table)

    @functools.cached_property
    def row(self) -> tuple[Any, ...]:
        return self._core.row(*self._valid_key())

    @property
    def rule(self) -> Rule | None:
        """None for an input fact."""
        return None if self._step[0] is None else self._program.rule(self._step[0])

    @property
    def premises(self) -> list["Derivation"]:
        """The rows that the rule's positive atoms matched, in the order of the atoms."""
        return [Derivation(self._program, self._core, *key) for key in self._step[1]]

    @property
    def absent(self) -> list[str]:
        """The rule's negated atoms, as text with their values filled in."""
        tables = self._program.plan.tables
        return [f"{tables[table]}({', '.join(cells)})" for table, cells in self._step[2]]

    @property
    def atom(self) -> str:
        return f"{self.relation}({', '.join(self._core.cell_texts(*self._valid_key()))})"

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
        return self._core.explain(*self._valid_key())

    def _valid_key(self) -> tuple[int, int]:
        if self._core.generation(self._key[0]) != self._generation:
            raise DatalogError(
                f"{self.relation} has lost rows since this derivation was asked for; ask again"
            )
        return self._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Derivation) and (self._core, self._key) == (other._core, other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return "\n".join(self.lines(SHOWN_STEPS))
