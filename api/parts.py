"""`ramekin.analyze`. Scripts are analysed apart, so each has its own budget and can have its own core."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from ramekin import analysis
from ramekin.analysis import PUBLIC, Analysis, PathName, Starts
from ramekin.division import Division, divide
from ramekin.engine import BudgetExceeded, Derivation, Row
from ramekin.errors import InputError
from ramekin.project import Project
from ramekin.wording import printable
from ramekin.workers import in_order

T = TypeVar("T")
Progress = Callable[[int, int], None]
Tables = dict[str, list[Row]]


class Part(NamedTuple, Generic[T]):
    starts: Starts
    digest: T
    used: frozenset[Row]
    """The file, line and name of each function that ran."""
    verdicts: tuple[Row, ...] = ()
    """What each parser made of the user's command line."""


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
        result = analysis.run(self.project, analysis.load_rules(self.rules), self.starts, self.engine)
        _refuse_command_line(_verdicts(result))
        return result

    def merged(self, jobs: int = 1, progress: Progress | None = None) -> Analysis:
        if not self._is_divisible:
            return self.whole()
        return MergedAnalysis(self, self.parts(public_tables, jobs, progress))

    def parts(
        self, digest: Callable[[Analysis], T], jobs: int = 1, progress: Progress | None = None
    ) -> list[Part[T]]:
        """What `digest` makes of each script's analysis, and then of the code that no script reaches."""
        if not self._is_divisible:
            return [Part(self.starts, digest(self.whole()), frozenset())]
        (scripts, shares), parts = self._division, list[Part[T]]()
        died = functools.partial(_lost, self.project, digest, "the process that analysed it died")

        def analyse(pieces: list[Starts]) -> None:
            work = functools.partial(_part, self.project, digest, self.engine)
            # Each worker would compile the rules for Soufflé.
            for part in in_order(work, pieces, jobs if self.engine == "native" else 1, died):
                parts.append(part)
                if progress:
                    progress(len(parts), len(scripts) + len(shares))

        # Compile the rules once, before the workers need them.
        analysis.load_rules()
        analyse(scripts)
        _refuse_command_line([verdict for part in parts for verdict in part.verdicts])
        used = frozenset(function for part in parts for function in part.used)
        analyse([replace(share, used=used) for share in shares])
        return parts

    def reaching(self, path: Path, jobs: int = 1, progress: Progress | None = None) -> "Request":
        """The request without the scripts and files that have no bearing on the file at `path`."""
        if not self._is_divisible:
            return self
        scripts, file = [piece.scripts[0] for piece in self._division.scripts], self.project.relative(path)
        if len(scripts) > 1:
            parts = replace(self, starts=Starts(scripts, self.starts.argv)).parts(bool, jobs, progress)
            scripts = [part.starts.scripts[0] for part in parts if any(row[0] == file for row in part.used)]
        if path in self.starts.scripts and path not in scripts:
            scripts.append(path)
        return replace(
            self, starts=Starts(scripts, self.starts.argv, covered=[path] if self.starts.covered else [])
        )

    @property
    def _is_divisible(self) -> bool:
        """A user's rules may count or negate over the whole project, so they need it in one fixpoint."""
        return not self.rules and max(map(len, self._division)) > 1

    @functools.cached_property
    def _division(self) -> Division:
        return divide(self.starts)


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
    jobs: int = 1,
) -> Analysis:
    """Analyse a folder or one file, without importing or running it.

    `entries` are scripts, relative to the folder; with none, every script is one. `argv` is their
    command line. `rules` are Datalog files whose output relations join the result. `call` is an
    expression to start from in place of a script, and `follow` names installed packages to read.
    `jobs` is how many processes share the scripts.
    """
    return Request.of(path, entries, argv, rules, engine, call, follow).merged(jobs)


def public_tables(result: Analysis) -> Tables:
    return {name: result.rows(name) for name in PUBLIC}


def _part(project: Project, digest: Callable[[Analysis], T], engine: str, starts: Starts) -> Part[T]:
    try:
        result = analysis.run(project, analysis.load_rules(), starts, engine)
    except BudgetExceeded:
        return _lost(
            project, digest, "its analysis passed the budget even with the coarsest contexts", starts
        )
    result.solver.run(["used_function"])
    return Part(starts, digest(result), frozenset(result.solver.rows("used_function")), _verdicts(result))


def _verdicts(result: Analysis) -> tuple[Row, ...]:
    result.solver.run(["command_line_verdict"])
    return tuple(result.solver.rows("command_line_verdict", sort=True))


def _refuse_command_line(verdicts: Sequence[Row]) -> None:
    """One command line goes to every script, so it is wrong only if none of them takes it."""
    if verdicts and all(refusal for _, _, refusal in verdicts):
        file, line, refusal = verdicts[0]
        raise InputError(printable(f"{file}:{line}: the program would refuse its command line: {refusal}"))


def _lost(project: Project, digest: Callable[[Analysis], T], reason: str, starts: Starts) -> Part[T]:
    solver = analysis.load_rules().solver()
    solver.add(
        "unreadable", [(project.relative(path), 1, reason) for path in starts.scripts or starts.covered]
    )
    solver.run()
    return Part(starts, digest(Analysis(solver, project)), frozenset())


def _listed(paths: Sequence[PathName] | PathName) -> list[PathName]:
    """One path may stand for a list of them."""
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
