"""`ramekin.analyze`. Scripts are analysed apart, so each has its own limits, core and entry in the cache."""

import copy
import functools
import math
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from ramekin import analysis, deadline, part_cache
from ramekin.analysis import PUBLIC, Analysis, PathName, Starts
from ramekin.disk import Disk
from ramekin.division import divide
from ramekin.engine import Derivation, Program, Row
from ramekin.errors import InputError
from ramekin.progress import Progress
from ramekin.project import Project
from ramekin.wording import printable
from ramekin.workers import in_order

T = TypeVar("T")
Tables = dict[str, list[Row]]


class Gist(NamedTuple, Generic[T]):
    """What is kept of the analysis of one part."""

    digest: T
    used: frozenset[Row]
    """The file, line and name of each function that ran."""
    verdicts: tuple[Row, ...]
    """What each parser made of the user's command line."""
    hint_uses: list[Row]


Parts = list[tuple[Starts, T]]


@dataclass(frozen=True)
class Request:
    """Everything that decides an analysis. It can be sent to another process."""

    project: Project
    starts: Starts
    rules: tuple[PathName, ...] = ()
    engine: str = "native"
    until: float = math.inf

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
        time_limit: float | None = None,
    ) -> "Request":
        project = Project(path, [follow] if isinstance(follow, str) else follow)
        until = deadline.after(project.config.time_limit if time_limit is None else time_limit)
        starts = analysis.choose_starts(project, _listed(entries or ()), argv, call)
        return cls(project, starts, (*project.config.rules, *_listed(rules)), engine, until)

    @property
    def program(self) -> Program:
        return analysis.load_rules(self.rules)

    def whole(self) -> Analysis:
        """All in one fixpoint, with every relation of the rules at hand."""
        return analysis.run(self.project, self.program, self.starts, self.engine, self.until)

    def merged(self, jobs: int = 1, progress: Progress | None = None) -> Analysis:
        """A lone part keeps its derivations, and needs no merging."""
        if sum(map(len, divide(self.starts))) == 1:
            result = self.whole()
            _refuse_command_line(_verdicts(result))
            return result
        return MergedAnalysis(self, self.parts(public_tables, jobs, progress))

    def parts(
        self, digest: Callable[[Analysis], T], jobs: int = 1, progress: Progress | None = None
    ) -> Parts[T]:
        """What `digest` makes of each script's analysis, and then of the code that no script reaches.

        Its answers are cached under its name, or if it is a `functools.partial`, its name and arguments.
        """
        scripts, shares = divide(self.starts)
        gists: list[Gist[T]] = []
        # This also compiles the rules once, before the workers need them.
        deciding = (self.project.layout, self.program.plan.digests, self.engine, _description(digest))
        disk = Disk()

        def analyse(pieces: list[Starts], used: frozenset[Row]) -> list[Starts]:
            common = part_cache.name_of(deciding, sorted(used))
            names = [part_cache.name_of(common, piece) for piece in pieces]
            pieces = [replace(piece, used=used) for piece in pieces]
            cached = [part_cache.load(name, disk) for name in names]
            missing = [(name, one) for name, one, gist in zip(names, pieces, cached, strict=True) if not gist]
            work, died = (functools.partial(task, digest) for task in (self._gist, self._gist_of_dead))
            # Each worker would compile the rules for Soufflé.
            fresh = in_order(work, missing, jobs if self.engine == "native" else 1, died)
            for piece, gist in zip(pieces, cached, strict=True):
                if progress and not gist:
                    progress(len(gists), len(scripts) + len(shares), self.project.relative(piece.files[0]))
                gists.append(gist or next(fresh))
            return pieces

        analysed = analyse(scripts, frozenset())
        _refuse_command_line([verdict for gist in gists for verdict in gist.verdicts])
        analysed += analyse(shares, frozenset(function for gist in gists for function in gist.used))
        parts = [(piece, gist.digest) for piece, gist in zip(analysed, gists, strict=True)]
        # Only now can it be told whether a hint is unused.
        uses = {row for gist in gists for row in gist.hint_uses}
        if any((*row[:-1], 1) not in uses for row in uses) and not deadline.has_passed(self.until):
            parts.append((Starts(), digest(analysis.of_rows(self.project, self.program, "hint_use", uses))))
        return parts

    def _gist(self, digest: Callable[[Analysis], T], task: tuple[str, Starts]) -> Gist[T]:
        name, starts = task
        if deadline.has_passed(self.until):
            return self._left_out(digest, starts, "the analysis was stopped before it came here")
        project = copy.copy(self.project)
        project.disk = Disk()
        gist = _gist(digest, replace(self, project=project, starts=starts).whole())
        if not deadline.has_passed(self.until):
            part_cache.store(name, project.disk.seen, gist)
        return gist

    def _gist_of_dead(self, digest: Callable[[Analysis], T], task: tuple[str, Starts]) -> Gist[T]:
        return self._left_out(digest, task[1], "the process that analysed it died")

    def _left_out(self, digest: Callable[[Analysis], T], starts: Starts, reason: str) -> Gist[T]:
        return _gist(digest, analysis.left_out(self.project, self.program, starts, reason))


class MergedAnalysis(Analysis):
    """The public rows of all parts. A user's rules may count or negate over them, so they run last."""

    def __init__(self, request: Request, parts: Parts[Tables]) -> None:
        solver = request.program.solver(row_budget=analysis.ROW_BUDGET)
        for _, tables in parts:
            for name, rows in tables.items():
                solver.add(name, rows)
        solver.run()
        super().__init__(solver, request.project)
        self._request, self._parts = request, parts

    def why(self, relation: str, row: Iterable[Any]) -> Derivation:
        """Derivations are not kept, so the part that gave the row is analysed again."""
        row, table = tuple(row), _table_of(relation)
        giver = next(
            (piece for piece, tables in self._parts if piece.files and row in tables.get(table, ())), None
        )
        if giver is None:
            return super().why(relation, row)
        return replace(self._request, starts=giver, until=math.inf).whole().why(relation, row)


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
    return Request.of(path, entries, argv, rules, engine, call, follow, time_limit).merged(jobs)


def public_tables(result: Analysis) -> Tables:
    return {table: result.solver.rows(table) for table in map(_table_of, PUBLIC)}


def _table_of(relation: str) -> str:
    return "builtin_finding" if relation == "finding" else relation


def _gist(digest: Callable[[Analysis], T], result: Analysis) -> Gist[T]:
    solver = result.solver
    solver.run(["used_function", "hint_use"])
    used, hint_uses = frozenset(solver.rows("used_function")), solver.rows("hint_use")
    return Gist(digest(result), used, _verdicts(result), hint_uses)


def _verdicts(result: Analysis) -> tuple[Row, ...]:
    result.solver.run(["command_line_verdict"])
    return tuple(result.solver.rows("command_line_verdict", sort=True))


def _description(digest: Callable[..., object]) -> object:
    if isinstance(digest, functools.partial):
        return _description(digest.func), digest.args, digest.keywords
    return digest.__module__, digest.__qualname__


def _refuse_command_line(verdicts: Sequence[Row]) -> None:
    """One command line goes to every script, so it is wrong only if none of them takes it."""
    if verdicts and all(refusal for _, _, refusal in verdicts):
        file, line, refusal = verdicts[0]
        raise InputError(printable(f"{file}:{line}: the program would refuse its command line: {refusal}"))


def _listed(paths: Sequence[PathName] | PathName) -> list[PathName]:
    """One path may stand for a list of them."""
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
