"""`ramekin.analyze`: read a project, solve it, and shape the results."""

from collections.abc import Sequence

from ramekin.results.relations import Analysis, analysis_of
from ramekin.solving.parts import Request
from ramekin.solving.starts import PathName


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
