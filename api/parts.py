"""`ramekin.analyze`. Scripts are analysed apart, so each has its own budget and can have its own core."""

import functools
import itertools
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from ramekin import analysis
from ramekin.analysis import PUBLIC, Analysis, PathName, Starts
from ramekin.engine import BudgetExceeded, Derivation, Row
from ramekin.project import Project

T = TypeVar("T")
Progress = Callable[[int, int], None]
Tables = dict[str, list[Row]]
# Code that no script reaches is divided into shares, if there is much of it, so that memory stays bounded.
UNDIVIDED_BYTES = 600_000
SHARE_BYTES = 300_000


class Part(NamedTuple, Generic[T]):
    starts: Starts
    digest: T
    used: frozenset[Row]
    """The file, line and name of each function that ran."""


@dataclass(frozen=True)
class Request:
    """Everything that decides an analysis. It can be sent to another process."""

    project: Project
    starts: Starts
    rules: tuple[PathName, ...] = ()
    engine: str = "native"

    @classmethod
    def of(
        cls,
        path: PathName,
        entries: Sequence[PathName] | None = None,
        argv: Sequence[str] = (),
        rules: Sequence[PathName] = (),
        engine: str = "native",
        call: str | None = None,
        follow: Sequence[str] = (),
    ) -> "Request":
        project = Project(path, [follow] if isinstance(follow, str) else follow)
        starts = analysis.choose_starts(project, _listed(entries or ()), argv, call)
        return cls(project, starts, (*project.config.rules, *_listed(rules)), engine)

    def whole(self) -> Analysis:
        return analysis.run(self.project, analysis.load_rules(self.rules), self.starts, self.engine)

    def merged(self, workers: int = 1, progress: Progress | None = None) -> Analysis:
        if not self._is_divisible:
            return self.whole()
        return MergedAnalysis(self, self.parts(_tables, workers, progress))

    def parts(
        self, digest: Callable[[Analysis], T], workers: int = 1, progress: Progress | None = None
    ) -> list[Part[T]]:
        """What `digest` makes of each script's analysis, and then of the code that no script reaches."""
        if not self._is_divisible:
            return [Part(self.starts, digest(self.whole()), frozenset())]
        starts, parts = self.starts, list[Part[T]]()

        def analyse(pieces: list[Starts]) -> None:
            for part in _map(functools.partial(_part, self.project, digest), pieces, workers):
                parts.append(part)
                if progress:
                    progress(len(parts), len(starts.scripts) + len(self._shares))

        # Compile the rules once, before the workers need them.
        analysis.load_rules()
        analyse(
            [
                replace(starts, scripts=[path], covered=[path] if starts.covered else [])
                for path in starts.scripts
            ]
        )
        used = frozenset(function for part in parts for function in part.used)
        rest = Starts(argv=starts.argv, used=used, is_share=len(self._shares) > 1)
        analyse([replace(rest, covered=share) for share in self._shares])
        return parts

    @property
    def _is_divisible(self) -> bool:
        """A user's rules may count or negate over the whole project, so they need it in one fixpoint."""
        return not self.rules and self.engine == "native" and max(len(self.starts.scripts), len(self._shares)) > 1

    @functools.cached_property
    def _shares(self) -> list[list[Path]]:
        """The covered files other than scripts, in runs of about equal size. Cores have no say in it."""
        scripts = set(self.starts.scripts)
        sizes = {path: path.stat().st_size + 1 for path in self.starts.covered if path not in scripts}
        total = sum(sizes.values())
        count = math.ceil(total / SHARE_BYTES) if total > UNDIVIDED_BYTES else 1
        shares: dict[int, list[Path]] = defaultdict(list)
        for path, end in zip(sizes, itertools.accumulate(sizes.values()), strict=True):
            shares[(end - 1) * count // total].append(path)
        return list(shares.values())


class MergedAnalysis(Analysis):
    def __init__(self, request: Request, parts: list[Part[Tables]]) -> None:
        solver = analysis.load_rules().solver()
        for part in parts:
            for name, rows in part.digest.items():
                solver.add(name, rows)
        solver.run(PUBLIC)
        super().__init__(solver, request.project)
        self._request, self._parts = request, parts

    def why(self, relation: str, row: Iterable[Any]) -> Derivation:
        """Derivations are not kept, so the script that gave the row is analysed again."""
        row = tuple(row)
        part = next((part for part in self._parts if row in part.digest.get(relation, ())), None)
        return (
            replace(self._request, starts=part.starts).whole().why(relation, row)
            if part
            else super().why(relation, row)
        )


def analyze(
    path: PathName,
    entries: Sequence[PathName] | None = None,
    argv: Sequence[str] = (),
    rules: Sequence[PathName] = (),
    engine: str = "native",
    *,
    call: str | None = None,
    follow: Sequence[str] = (),
) -> Analysis:
    """Analyse a folder or one file, without importing or running it.

    `entries` are scripts, relative to the folder; with none, every script is one. `argv` is their
    command line. `rules` are Datalog files whose output relations join the result. `call` is an
    expression to start from in place of a script, and `follow` names installed packages to read.
    """
    return Request.of(path, entries, argv, rules, engine, call, follow).merged()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _part(project: Project, digest: Callable[[Analysis], T], starts: Starts) -> Part[T]:
    program = analysis.load_rules()
    try:
        result = analysis.run(project, program, starts)
    except BudgetExceeded:
        solver = program.solver()
        reason = "its analysis passed the budget even with the coarsest contexts"
        solver.add(
            "unreadable", [(project.relative(path), 1, reason) for path in starts.scripts or [project.root]]
        )
        solver.run()
        result = Analysis(solver, project)
    result.solver.run(["used_function"])
    return Part(starts, digest(result), frozenset(result.solver.rows("used_function")))


def _tables(result: Analysis) -> Tables:
    return {name: result.rows(name) for name in PUBLIC}


def _map(function: Callable[[Starts], T], items: list[Starts], workers: int) -> Iterator[T]:
    if min(workers, len(items)) <= 1:
        yield from map(function, items)
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(workers, len(items)))
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)


def _listed(paths: Sequence[PathName] | PathName) -> list[PathName]:
    """One path may stand for a list of them."""
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
