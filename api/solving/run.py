"""One fixpoint, solved within a budget. Each relation that follows from it is solved when it is asked for."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ramekin.engine import BudgetExceeded, Program, Row, Solver
from ramekin.reading.project import Project
from ramekin.solving import deadline
from ramekin.solving.program import is_ours
from ramekin.solving.rounds import REQUESTS, SEEDS, TALLIES, Rounds
from ramekin.solving.starts import Starts

# The rules halt well before this (rules/limits.dl). It ends work that grows faster than they can count it.
ROW_BUDGET = 10_000_000


class Solved(NamedTuple):
    solver: Solver
    project: Project

    def rows(self, relation: str, sort: bool = False) -> list[Row]:
        self.solver.run([relation])
        return self.solver.rows(relation, sort)


def run(
    project: Project, program: Program, starts: Starts, engine: str = "native", until: float = math.inf
) -> Solved:
    """The analysis halts at the moment `until`."""
    solver = program.solver(row_budget=ROW_BUDGET)
    try:
        with deadline.halting(solver, until):
            solve(Rounds(project, solver), starts)
    except BudgetExceeded as error:
        return over_budget(project, program, starts, error)
    return Solved(solver if engine == "native" else _replayed(solver, program.solver(engine)), project)


def solve(rounds: Rounds, starts: Starts) -> None:
    solver, keras = rounds.solver, rounds.project.config.keras
    solver.add("setting", [("keras", keras)] if keras else [])
    solver.add("setting", [("costs", 1)] * starts.is_priced)
    solver.add("command_line", enumerate(starts.argv))
    rounds.catalogues.mention(" ".join(starts.argv))
    solver.add("used_elsewhere", starts.used)
    solver.add("is_part", [()] * starts.is_part)
    for script in starts.scripts:
        rounds.add_entry(script)
    if starts.call:
        rounds.add_call(*starts.call)
    rounds.solve()
    if starts.covered:
        rounds.cover(starts.covered)


def over_budget(project: Project, program: Program, starts: Starts, error: BudgetExceeded) -> Solved:
    """A rule of the user's that runs away is an error."""
    if not is_ours(error.file):
        raise error
    return left_out(project, program, starts, "there are too many ways through it to follow")


def left_out(project: Project, program: Program, starts: Starts, reason: str) -> Solved:
    rows = [(project.relative(path), 1, reason) for path in starts.files]
    return of_tables(project, program, [("unreadable", rows)])


def of_tables(project: Project, program: Program, tables: Iterable[tuple[str, Iterable[Row]]]) -> Solved:
    """What follows from these rows alone."""
    solver = program.solver(row_budget=ROW_BUDGET)
    for relation, rows in tables:
        solver.add(relation, rows)
    return Solved(solver, project)


def _replayed(native: Solver, souffle: Solver) -> Solver:
    """Soufflé cannot resume, so the native core has run the rounds, and Soufflé solves their final facts."""
    from ramekin.engine.souffle.replay import Replay

    return Replay(
        native, souffle, [*REQUESTS, *SEEDS, *(source for source, *_ in TALLIES), "uncalled", "next_option"]
    )
