"""`ramekin.analyze`."""

import os
from collections.abc import Sequence
from pathlib import Path

from ramekin import fact_cache
from ramekin import rules as own_rules
from ramekin.engine import BudgetExceeded, Program, Solver, load_program
from ramekin.errors import InputError
from ramekin.extract import UnreadableSourceError
from ramekin.project import Project
from ramekin.result import Result
from ramekin.rounds import Rounds

PathName = str | os.PathLike[str]

RULES = own_rules.FOLDER / "analysis.dl"
ROW_BUDGET = 40_000_000
COARSENESS_LEVELS = 4


def analyze(
    path: PathName,
    entries: Sequence[PathName] | None = None,
    argv: Sequence[str] = (),
    rules: Sequence[PathName] = (),
    engine: str = "native",
) -> Result:
    """Analyse a folder or one file, without importing or running it.

    `entries` are scripts, relative to the folder; with none, every script is one. `argv` is their
    command line. `rules` are Datalog files whose output relations join the result.
    """
    project, program = Project(path), load_rules(rules)
    scripts, modules = choose_entries(project, _listed(entries or ()))
    for coarseness in range(COARSENESS_LEVELS):
        solver = program.solver(engine, row_budget=ROW_BUDGET)
        try:
            solve(Rounds(project, solver, engine == "native"), scripts, modules, argv, coarseness)
            break
        except BudgetExceeded:
            if coarseness == COARSENESS_LEVELS - 1:
                raise
    return result_of(solver)


def load_rules(rules: Sequence[PathName] = ()) -> Program:
    for rule_file in _listed(rules):
        if not Path(rule_file).is_file():
            raise InputError(f"{rule_file}: no such rule file")
    return load_program([RULES, *_listed(rules)], [own_rules.FOLDER])


def choose_entries(project: Project, entries: Sequence[PathName]) -> tuple[list[Path], list[Path]]:
    """The files to run as scripts, and the others, which are analysed as far as no script reaches them."""
    if entries:
        return [project.entry(entry) for entry in entries], []
    files = [project.only_file] if project.only_file else list(project.files())
    if not files:
        raise InputError(f"{project.root}: no Python files here")
    scripts = [path for path in files if project.only_file or _is_script(project, path)]
    return scripts, files


def solve(
    rounds: Rounds, scripts: Sequence[Path], modules: Sequence[Path], argv: Sequence[str], coarseness: int = 0
) -> None:
    solver = rounds.solver
    solver.add("setting", [("coarseness", coarseness)])
    solver.add("command_line", enumerate(argv))
    for script in scripts:
        rounds.add_entry(script)
    rounds.solve()
    if modules:
        rounds.cover(modules)
    solver.run()


def result_of(solver: Solver) -> Result:
    """The public relations and the user's own; invariants are for the tests."""
    program = solver.program
    own = {
        name
        for name in program.outputs
        if Path(program.relations[name].file).is_relative_to(own_rules.FOLDER)
    }
    return Result(
        solver, [name for name in program.outputs if not (name in own and name.startswith("broken_"))]
    )


def _is_script(project: Project, path: Path) -> bool:
    try:
        return (
            path.name != "__init__.py"
            and fact_cache.file_facts(path.read_bytes(), project.source(path)).is_script
        )
    except (UnreadableSourceError, OSError):
        return False


def _listed(paths: Sequence[PathName] | PathName) -> list[PathName]:
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
