"""The Solver interface over Soufflé, which starts from scratch whenever there are new facts."""

from collections.abc import Sequence
from typing import Any

from ramekin.engine import _core
from ramekin.engine.errors import DatalogError
from ramekin.engine.plan import CheckedProgram
from ramekin.engine.runtime.derivation import Derivation
from ramekin.engine.runtime.solver import Row, RuleProfile, Solver
from ramekin.engine.souffle.compiled import run_compiled
from ramekin.engine.souffle.interpreter import interpret
from ramekin.engine.souffle.tool import find_souffle
from ramekin.engine.souffle.translation import translate


class SouffleSolver(Solver):
    """The native core only stores rows here: its own holds the facts, and a second one Soufflé's results."""

    def __init__(self, program: CheckedProgram, row_budget: int, is_compiled: bool) -> None:
        super().__init__(program, row_budget)
        self._souffle = find_souffle()
        self._execute = run_compiled if is_compiled else interpret
        self._translation = translate(program)
        self._facts: dict[str, list[Row]] = {name: [] for name in self._translation.inputs}  # of the last run
        self._results = Solver(program, row_budget).core
        self._fetched: set[str] = set()
        self._ever_asked: set[str] = set()
        self._has_run = False
        self._explainer = Solver(program, row_budget)

    def run(self, targets: Sequence[str] | None = None) -> None:
        names = [
            self.program.relation(n).name for n in (self.program.outputs if targets is None else targets)
        ]
        if any(self.core.size(self.input_table(name)) != len(rows) for name, rows in self._facts.items()):
            self._facts = {name: self.core.rows(self.input_table(name), False) for name in self._facts}
            self._results = Solver(self.program, self.row_budget).core
            self._fetched.clear()
        self._has_run = True
        self._fetch(names)

    def results(self, relation: str) -> _core.Core:
        if not self._has_run:
            return self.core
        self._fetch([self.program.relation(relation).name])
        return self._results

    def feed(self, source: str, target: str) -> int:
        self.check_feed(source, target)
        return self.add(target, self.rows(source))

    def why(self, relation: str, row: Sequence[Any]) -> Derivation:
        """The native engine solves the same facts and explains the row."""
        for name in self._facts:
            self._explainer.add(name, self.core.rows(self.input_table(name), False))
        return self._explainer.why(relation, row)

    def profile(self) -> list[RuleProfile]:
        raise DatalogError("only the native engine has a profile")

    def _fetch(self, names: list[str]) -> None:
        if self._fetched.issuperset(names):
            return
        if inlined := set(names).difference(self._translation.stored):
            raise DatalogError(f"Soufflé keeps no rows of {min(inlined)}, because it is inline")
        # Rounds tend to ask for the same relations, and each run of Soufflé is dear.
        self._ever_asked.update(names)
        missing = sorted(self._ever_asked - self._fetched)
        bridge = self._translation.bridge
        tables = self._execute(self._souffle, self._translation, bridge.flatten(self._facts), missing)
        for name, rows in bridge.assemble(tables, missing).items():
            self._results.add(self.table(name), rows)
        self._fetched.update(missing)
