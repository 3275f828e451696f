"""Loads a program, through the cache, and makes solvers for it."""

import json
import os
from collections.abc import Sequence

from ramekin.engine import cache
from ramekin.engine.errors import DatalogError
from ramekin.engine.plan import CheckedProgram, Plan, Sources
from ramekin.engine.runtime.solver import Solver

ENGINES = ("native", "souffle", "souffle-compiled")
DEFAULT_ROW_BUDGET = 100_000_000
PROGRAMS_KEPT = 16


class Program(CheckedProgram):
    """A checked Datalog program. It holds no rows, so it can serve any number of solvers."""

    def solver(
        self,
        engine: str = "native",
        row_budget: int = DEFAULT_ROW_BUDGET,
        profile: bool = False,
        shuffle: int | None = None,
    ) -> Solver:
        """An empty solver. `shuffle` seeds a permutation of the rules, which must change no result."""
        if engine == "native":
            return Solver(self, row_budget, profile, shuffle)
        if engine not in ENGINES:
            raise DatalogError(f"there is no engine {engine}; choose from {', '.join(ENGINES)}")
        if profile:
            raise DatalogError("only the native engine has a profile")
        from ramekin.engine.souffle.solver import SouffleSolver

        return SouffleSolver(self, row_budget, is_compiled=engine == "souffle-compiled")


_loaded: dict[Sources, Program] = {}


def load_program(
    paths: Sequence[str | os.PathLike[str]],
    include_dirs: Sequence[str | os.PathLike[str]] = (),
    macros: Sequence[str] = (),
    has_base: bool = False,
    *,
    apart: Sequence[str | os.PathLike[str]] = (),
) -> Program:
    """The program that the files make up, in order. Each of `macros` is `NAME` or `NAME=VALUE`.

    With `has_base`, the later files may declare a name that the first has too. Theirs becomes `own.NAME`.
    What a file of `apart` declares, no other file can name.
    """
    files, folders, others = (
        tuple(os.fspath(path) for path in group) for group in (paths, include_dirs, apart)
    )
    sources = Sources(files, folders, tuple(macros), has_base, others)
    program = _loaded.pop(sources, None)
    if program is None or not program.plan.is_current():
        program = Program(sources, _plan(sources))
    _loaded[sources] = program
    if len(_loaded) > PROGRAMS_KEPT:
        del _loaded[next(iter(_loaded))]
    return program


def _plan(sources: Sources) -> Plan:
    name = cache.key("plan", json.dumps(sources))
    if (stored := cache.load(name)) and (plan := Plan.from_bytes(stored)).is_current():
        return plan
    from ramekin.engine.planner.compiler import compile_plan

    plan = compile_plan(sources)
    cache.store(name, plan.to_bytes())
    return plan
