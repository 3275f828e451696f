"""The rows of one run of a program: add facts, solve, read results, and repeat."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ramekin.engine import _core
from ramekin.engine.errors import BudgetExceeded, DatalogError, one_line
from ramekin.engine.plan import CheckedProgram, Rule
from ramekin.engine.runtime.derivation import Derivation

# A cell is an int, float or str; a record is a tuple, or None for nil; an ADT value is (branch, *fields).
Row = tuple[Any, ...]


class RuleProfile(NamedTuple):
    rule: Rule
    seconds: float
    rows: int
    runs: int


class Work(NamedTuple):
    """How often a stratum was first solved, solved again, continued, or had its old rows checked."""

    computed: int
    recomputed: int
    resumed: int
    revalidated: int


class Solver:
    def __init__(
        self, program: CheckedProgram, row_budget: int, profile: bool = False, shuffle: int | None = None
    ) -> None:
        self.program = program
        self.row_budget = row_budget
        plan = program.plan
        symbols = [symbol.encode() for symbol in plan.symbols]
        seed = None if shuffle is None else shuffle % 2**64
        self.core = _core.Core(plan.code, symbols, plan.names, min(max(row_budget, 0), 2**63), profile, seed)

    def table(self, relation: str) -> int:
        """The core's number for a relation."""
        return self.program.table_ids[self.program.relation(relation).name]

    def input_table(self, relation: str) -> int:
        if not self.program.relation(relation).is_input:
            raise DatalogError(f"relation {relation} takes no facts, because it is not declared as .input")
        ids = self.program.table_ids
        return ids.get(f"{relation} link", ids[relation])

    def add(self, relation: str, rows: Iterable[Sequence[Any]]) -> int:
        """Adds facts to an input relation and says how many were new. If one is bad, none is added."""
        try:
            return self.core.add(self.input_table(relation), rows)
        except _core.BadRow as error:
            raise DatalogError(one_line(f"row {error.args[0]} of {relation}: {error.args[1]}")) from None

    def feed(self, source: str, target: str) -> int:
        """Adds every row of `source` to the input relation `target` and says how many were new."""
        self.check_feed(source, target)
        return self.core.feed(self.table(source), self.input_table(target))

    def check_feed(self, source: str, target: str) -> None:
        left, right = self.program.relation(source), self.program.relation(target)
        if left.storage != right.storage:
            columns = ", ".join(left.types), ", ".join(right.types)
            raise DatalogError(f"cannot feed {source}({columns[0]}) to {target}({columns[1]})")

    def tally(
        self, source: str, target: str, key_columns: int, weight: str | None = None, has_clock: bool = False
    ) -> None:
        """Has each row of `source` counted under its first columns, as 1 or as its column `weight`.

        The input `target` gets the row, with the total up to it and the total once its wave is in.
        With `has_clock`, that last number is how many rows the solver has derived.
        A tally is counted only when those that were added before it have nothing new.
        """
        left, right = self.program.relation(source), self.program.relation(target)
        if (*left.storage, "number", "number") != tuple(right.storage) or key_columns > len(left.columns):
            raise DatalogError(f"cannot tally {source} in {target}, which needs its columns and two numbers")
        column = -1 if weight is None else left.columns.index(weight)
        self.core.add_tally(self.table(source), self.input_table(target), key_columns, column, has_clock)

    def run_clock_out_in(self, seconds: float) -> None:
        """From then on, the clock of a tally is beyond any number of rows. A signal handler may call this."""
        self.core.run_clock_out_in(seconds)

    def results(self, relation: str) -> _core.Core:
        """The core that holds the solved rows of a relation."""
        return self.core

    def run(self, targets: Sequence[str] | None = None) -> None:
        """Brings `targets` (by default the outputs) and all that they read up to date with the facts."""
        try:
            self.core.run(
                [self.table(name) for name in (self.program.outputs if targets is None else targets)]
            )
        except _core.Runaway as error:
            number, rows, limit = error.args
            rule = self.program.rule(number)
            limit = f"the limit of {limit}" if limit else f"the budget of {self.row_budget:,} rows"
            problem = f"solving stopped at {limit}; this rule for {rule.relation} derived {rows:,}"
            exceeded = BudgetExceeded(rule.place.describe(problem))
            exceeded.file = rule.file
            raise exceeded from None

    def rows(self, relation: str, sort: bool = False) -> list[Row]:
        """The rows as of the last run that needed this relation, in no particular order unless sorted."""
        return self.results(relation).rows(self.table(relation), sort)

    def size(self, relation: str) -> int:
        return self.results(relation).size(self.table(relation))

    def write_text(
        self, relation: str, write: Callable[[bytes], object], delimiter: str, is_quoted: bool
    ) -> None:
        """Writes the sorted rows as in Soufflé's output files, quoted by RFC 4180 if asked."""
        try:
            self.results(relation).write_text(self.table(relation), write, delimiter, is_quoted, True)
        except _core.BadRow as error:
            raise DatalogError(f"cannot write {relation}: {error.args[1]}") from None

    def why(self, relation: str, row: Sequence[Any]) -> Derivation:
        """How `row` was derived. The tree is worked out one step at a time, as it is walked."""
        self.run([relation])
        try:
            position = self.core.find(self.table(relation), row)
        except _core.BadRow as error:
            raise DatalogError(one_line(f"not a row of {relation}: {error.args[1]}")) from None
        if position is None:
            raise DatalogError(one_line(f"{relation} has no row {tuple(row)!r}"))
        return Derivation(self.program, self.core, self.table(relation), position)

    def profile(self) -> list[RuleProfile]:
        """The rules that did anything, slowest first. Time and runs are counted only with `profile=True`."""
        entries = [RuleProfile(self.program.rule(counts[0]), *counts[1:]) for counts in self.core.profile()]
        return sorted(entries, key=lambda entry: (-entry.seconds, -entry.rows))

    def work(self) -> Work:
        return Work(*self.core.counts())
