"""One analysis: where it starts, and solving it within a budget."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ramekin import deadline
from ramekin import rules as own_rules
from ramekin.engine import BudgetExceeded, Program, Row, Solver, load_program
from ramekin.errors import InputError
from ramekin.project import Project
from ramekin.result import Result
from ramekin.rounds import REQUESTS, SEEDS, TALLIES, Rounds

PathName = str | os.PathLike[str]

RULES = own_rules.FOLDER / "analysis.dl"
PUBLIC = (
    "tensor_param",
    "tensor_return",
    "tensor_var",
    "weight",
    "points_to",
    "inherits",
    "call_edge",
    "finding",
    "gap",
)
# The rules halt well before this (rules/limits.dl). It ends work that grows faster than they can count it.
ROW_BUDGET = 10_000_000


class Analysis(Result):
    """The public relations of a project, and those of the user's own rules."""

    def __init__(self, solver: Solver, project: Project) -> None:
        program = solver.program
        added = [name for name in program.outputs if not _is_ours(program.relations[name].file)]
        super().__init__(solver, [*PUBLIC, *added])
        self.root = project.root
        self.config = project.config
        self.buffers = project.disk.buffers


@dataclass(frozen=True)
class Starts:
    """Where an analysis begins."""

    scripts: Sequence[Path] = ()
    argv: Sequence[str] = ()
    call: tuple[Path, str] | None = None
    covered: Sequence[Path] = ()
    """Files whose definitions are analysed even if nothing reaches them."""
    used: frozenset[Row] = frozenset()
    """The functions that other analyses have reached, by file, line and name."""
    is_part: bool = False

    @property
    def files(self) -> Sequence[Path]:
        return [self.call[0]] if self.call else self.scripts or self.covered


def run(
    project: Project, program: Program, starts: Starts, engine: str = "native", until: float = math.inf
) -> Analysis:
    """The analysis halts at the moment `until`."""
    solver = program.solver(row_budget=ROW_BUDGET)
    try:
        with deadline.halting(solver, until):
            solve(Rounds(project, solver), starts)
    except BudgetExceeded as error:
        if not _is_ours(error.file):
            raise
        return left_out(project, program, starts, "there are too many ways through it to follow")
    return Analysis(solver if engine == "native" else _replayed(solver, engine), project)


def left_out(project: Project, program: Program, starts: Starts, reason: str) -> Analysis:
    return of_rows(
        project, program, "unreadable", [(project.relative(path), 1, reason) for path in starts.files]
    )


def of_rows(project: Project, program: Program, relation: str, rows: Iterable[Row]) -> Analysis:
    solver = program.solver()
    solver.add(relation, rows)
    solver.run()
    return Analysis(solver, project)


def _is_ours(rule_file: str) -> bool:
    return Path(rule_file).is_relative_to(own_rules.FOLDER)


def _replayed(solver: Solver, engine: str) -> Solver:
    """Soufflé cannot resume, so the native core has run the rounds, and Soufflé solves their final facts."""
    from ramekin.engine.souffle.replay import Replay

    return Replay(solver, engine, [*REQUESTS, *SEEDS, *(source for source, *_ in TALLIES), "uncalled"])


def load_rules(rules: Sequence[PathName] = ()) -> Program:
    files: dict[Path, PathName] = {}
    for name in rules:
        if not Path(name).is_file():
            raise InputError(f"{name}: no such rule file")
        files.setdefault(Path(name).resolve(), name)
    program = load_program([RULES, *files.values()], has_base=True)
    for name in PUBLIC:
        if again := program.relations.get(f"own.{name}"):
            raise InputError(
                f"{again.file}:{again.line}: {name} is a public relation; use it without declaring it"
            )
    return program


def choose_starts(
    project: Project, entries: Sequence[PathName], argv: Sequence[str], call: str | None
) -> Starts:
    scripts = [project.entry(entry) for entry in entries]
    if call is not None:
        modules = scripts or [*filter(None, [project.only_file])]
        if len(modules) != 1:
            raise InputError(
                "--call needs one file whose names it can use: give it as PATH, or as the only entry"
            )
        return Starts(argv=argv, call=(modules[0], call))
    if project.only_file and not scripts:
        return Starts([project.only_file], argv, covered=[project.only_file])
    configured = [
        project.entry(entry) for entry in project.config.entries if entry.is_relative_to(project.root)
    ]
    if scripts or configured:
        return Starts(scripts or configured, argv)
    files = list(project.files())
    if not files:
        raise InputError(f"{project.root}: no Python files here")
    return Starts([path for path in files if project.is_script(path)], argv, covered=files)


def solve(rounds: Rounds, starts: Starts) -> None:
    solver, keras = rounds.solver, rounds.project.config.keras
    solver.add("setting", [("keras", keras)] if keras else [])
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
    solver.run()
