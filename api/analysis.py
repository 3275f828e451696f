"""One analysis: where it starts, and solving it within a budget."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ramekin import rules as own_rules
from ramekin.engine import BudgetExceeded, Program, Row, Solver, load_program
from ramekin.errors import InputError
from ramekin.project import Project
from ramekin.result import Result
from ramekin.rounds import FEEDS, REQUESTS, Rounds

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
# A run may derive this many rows, by the size of the source that it may read. A row takes about 100 bytes.
LEAST_ROW_BUDGET = 6_000_000
ROWS_PER_BYTE = 32
LARGE_PROJECT_BYTES = 1_000_000
SHARE_ROW_BUDGET = 12_000_000
HASTY_ROW_BUDGET = 2_000_000
COARSENESS_LEVELS = 4


class Analysis(Result):
    """The public relations of a project, and those of the user's own rules."""

    def __init__(self, solver: Solver, project: Project) -> None:
        files = {name: Path(solver.program.relations[name].file) for name in solver.program.outputs}
        added = [name for name, file in files.items() if not file.is_relative_to(own_rules.FOLDER)]
        super().__init__(solver, [*PUBLIC, *added])
        self.root = project.root
        self.config = project.config
        self.buffers = project.buffers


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
    is_share: bool = False
    """Whether the covered files are one share of a large project."""
    demos: Sequence[Path] = ()
    """Covered scripts that run as made-up calls do, once their package has been imported."""
    is_hasty: bool = False
    """Whether to settle early for the coarsest contexts, since there are no shapes to lose."""


def run(project: Project, program: Program, starts: Starts, engine: str = "native") -> Analysis:
    """Solve, and whenever the budget runs out, start again with coarser contexts."""
    *earlier, last = _attempts(project, starts)

    def attempt(coarseness: int, budget: int) -> Analysis:
        solver = program.solver(row_budget=budget)
        solve(Rounds(project, solver), starts, coarseness)
        return Analysis(solver if engine == "native" else _replayed(solver, engine), project)

    for limits in earlier:
        with contextlib.suppress(BudgetExceeded):
            return attempt(*limits)
    return attempt(*last)


def _attempts(project: Project, starts: Starts) -> list[tuple[int, int]]:
    """Each level of coarseness to try, with its budget."""
    if starts.is_share:
        return [(level, SHARE_ROW_BUDGET) for level in range(COARSENESS_LEVELS)]
    files = [*starts.scripts, *starts.covered, *([starts.call[0]] if starts.call else [])]
    budget = LEAST_ROW_BUDGET + ROWS_PER_BYTE * project.size(files, LARGE_PROJECT_BYTES)
    if starts.is_hasty:
        return [(0, HASTY_ROW_BUDGET), (COARSENESS_LEVELS - 1, budget)]
    return [(level, budget) for level in range(COARSENESS_LEVELS)]


def _replayed(solver: Solver, engine: str) -> Solver:
    """Soufflé cannot resume, so the native core has run the rounds, and Soufflé solves their final facts."""
    from ramekin.engine.souffle.replay import Replay

    return Replay(solver, engine, [*REQUESTS, *(source for source, _ in FEEDS), "uncalled"])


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


def solve(rounds: Rounds, starts: Starts, coarseness: int = 0) -> None:
    solver, keras = rounds.solver, rounds.project.config.keras
    solver.add("setting", [("coarseness", coarseness), *([("keras", keras)] if keras else [])])
    solver.add("command_line", enumerate(starts.argv))
    rounds.catalogues.mention(" ".join(starts.argv))
    solver.add("used_elsewhere", starts.used)
    for script in starts.scripts:
        rounds.add_entry(script)
    if starts.call:
        rounds.add_call(*starts.call)
    rounds.solve()
    if starts.covered:
        rounds.cover(starts.covered, starts.is_share, starts.demos)
    solver.run()
