"""`ramekin.analyze`: read a project, solve it, and shape the results."""

from collections.abc import Sequence

from ramekin.reading.paths import PathName
from ramekin.results.relations import Analysis, analysis_of
from ramekin.results.result import Result
from ramekin.solving.parts import Request

COST_RELATIONS = ("cost_model", "cost", "cost_omission")


def analyze(
    path: PathName,
    entries: Sequence[PathName] | None = None,
    argv: Sequence[str] = (),
    rules: Sequence[PathName] = (),
    engine: str = "native",
    *,
    call: str | None = None,
    follow: Sequence[str] = (),
    jobs: int = 1,
    time_limit: float | None = None,
) -> Analysis:
    """Analyse a folder or one file, without importing or running it.

    `entries` are scripts, relative to the folder; with none, every script is one. `argv` is their
    command line. `rules` are Datalog files whose output relations join the result. `call` is an
    expression to start from in place of a script, and `follow` names installed packages to read.
    `jobs` is how many processes share the scripts. After `time_limit` seconds, it ends with what is known.
    """
    return analysis_of(Request.of(path, entries, argv, rules, engine, call, follow, time_limit), jobs)


def cost(
    path: PathName,
    entries: Sequence[PathName] | None = None,
    argv: Sequence[str] = (),
    *,
    call: str | None = None,
    follow: Sequence[str] = (),
) -> Result:
    """The parameters, FLOPs and bytes of each model that runs. The arguments are those of `analyze`."""
    solver = Request.of(path, entries, argv, call=call, follow=follow).priced().lone_part().solver
    solver.run(COST_RELATIONS)
    return Result(solver, COST_RELATIONS)
