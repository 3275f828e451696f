"""Scripts are analysed apart, so each has its own limits, core and entry in the cache."""

import copy
import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from ramekin.engine import BudgetExceeded, Program, Row
from ramekin.errors import InputError
from ramekin.reading.disk import Disk
from ramekin.reading.paths import PathName, listed
from ramekin.reading.project import Project
from ramekin.solving import data_sources, deadline, part_cache
from ramekin.solving.division import Division, divide
from ramekin.solving.library_faults import refuse_faulty_libraries
from ramekin.solving.program import load_rules
from ramekin.solving.run import Solved, left_out, of_tables, over_budget, run
from ramekin.solving.starts import Starts, choose_starts
from ramekin.solving.workers import Progress, in_processes
from ramekin.wording import printable

T = TypeVar("T")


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
        refuse_faulty_libraries(project)
        until = deadline.after(project.config.time_limit if time_limit is None else time_limit)
        starts = choose_starts(project, listed(entries or ()), argv, call)
        return cls(project, starts, (*project.config.rules, *listed(rules)), engine, until)

    def priced(self) -> "Request":
        """The same starts, on a machine with a GPU and with every call run, so that costs can be counted."""
        return replace(self, starts=replace(self.starts, covered=(), is_priced=True))

    @property
    def program(self) -> Program:
        return load_rules(self.rules, self.project.libraries)

    def whole(self) -> Solved:
        """All in one fixpoint, with every relation of the rules at hand."""
        return run(self.project, self.program, self.starts, self.engine, self.until)

    @property
    def is_one_part(self) -> bool:
        return sum(map(len, self._division)) == 1

    @functools.cached_property
    def _division(self) -> Division:
        return divide(self.starts)

    def lone_part(self) -> Solved:
        solved = self.whole()
        _refuse_command_line(solved.rows("command_line_verdict", sort=True))
        return solved

    def parts(
        self, digest: Callable[[Solved], T], jobs: int = 1, progress: Progress | None = None
    ) -> Parts[T]:
        """What `digest` makes of each script's analysis, and then of the code that no script reaches.

        Its answers are cached under its name, or if it is a `functools.partial`, its name and arguments.
        """
        scripts, shares = self._division
        gists: list[Gist[T]] = []
        # This also compiles the rules once, before the workers need them.
        rules = self.program.plan.digests
        deciding = (
            self.project.layout,
            data_sources.surroundings(),
            rules,
            self.engine,
            _description(digest),
        )
        disk = Disk()

        def analyse(pieces: list[Starts], used: frozenset[Row]) -> list[Starts]:
            common = part_cache.name_of(deciding, sorted(used))
            names = [part_cache.name_of(common, piece) for piece in pieces]
            pieces = [replace(piece, used=used) for piece in pieces]
            cached = [part_cache.load(name, disk) for name in names]
            missing = [index for index, gist in enumerate(cached) if not gist]
            tasks = [(names[index], pieces[index]) for index in missing]
            work, died = (functools.partial(task, digest) for task in (self._gist, self._gist_of_dead))
            # Each worker would compile the rules for Soufflé.
            if min(jobs, len(tasks)) > 1 and self.engine == "native":
                fresh = in_processes(work, tasks, jobs, died, deadline.worker_setup())
            else:
                fresh = enumerate(map(work, tasks))
            for left in range(len(tasks), 0, -1):
                if progress:
                    file = self.project.relative(pieces[cached.index(None)].files[0])
                    progress(len(gists) + len(pieces) - left, len(scripts) + len(shares), file)
                number, gist = next(fresh)
                cached[missing[number]] = gist
            gists.extend(cached)
            return pieces

        analysed = analyse(scripts, frozenset())
        _refuse_command_line([verdict for gist in gists for verdict in gist.verdicts])
        analysed += analyse(shares, frozenset(function for gist in gists for function in gist.used))
        parts = [(piece, gist.digest) for piece, gist in zip(analysed, gists, strict=True)]
        # Only now can it be told whether a hint is unused.
        uses = {row for gist in gists for row in gist.hint_uses}
        if any((*row[:-1], 1) not in uses for row in uses) and not deadline.has_passed(self.until):
            parts.append((Starts(), digest(of_tables(self.project, self.program, [("hint_use", uses)]))))
        return parts

    def _gist(self, digest: Callable[[Solved], T], task: tuple[str, Starts]) -> Gist[T]:
        name, starts = task
        if deadline.has_passed(self.until):
            return self._left_out(digest, starts, "the analysis was stopped before it came here")
        project = copy.copy(self.project)
        project.disk = Disk()
        try:
            gist = _gist(digest, replace(self, project=project, starts=starts).whole())
        except BudgetExceeded as error:
            # The results take rows too.
            gist = _gist(digest, over_budget(project, self.program, starts, error))
        if not deadline.has_passed(self.until):
            part_cache.store(name, project.disk.seen, gist)
        return gist

    def _gist_of_dead(self, digest: Callable[[Solved], T], task: tuple[str, Starts]) -> Gist[T]:
        return self._left_out(digest, task[1], "the process that analysed it died")

    def _left_out(self, digest: Callable[[Solved], T], starts: Starts, reason: str) -> Gist[T]:
        return _gist(digest, left_out(self.project, self.program, starts, reason))


def _gist(digest: Callable[[Solved], T], solved: Solved) -> Gist[T]:
    verdicts = tuple(solved.rows("command_line_verdict", sort=True))
    return Gist(digest(solved), frozenset(solved.rows("used_function")), verdicts, solved.rows("hint_use"))


def _description(digest: Callable[..., object]) -> object:
    if isinstance(digest, functools.partial):
        return _description(digest.func), digest.args, digest.keywords
    return digest.__module__, digest.__qualname__


def _refuse_command_line(verdicts: Sequence[Row]) -> None:
    """One command line goes to every script, so it is wrong only if none of them takes it."""
    if verdicts and all(refusal for _, _, refusal in verdicts):
        file, line, refusal = verdicts[0]
        raise InputError(printable(f"{file}:{line}: the program would refuse its command line: {refusal}"))
