"""How many tensor operations were checked, and why the others were not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ramekin.results import origins
from ramekin.results.places import Atlas, Place
from ramekin.results.trails import Focus, Tracer
from ramekin.results.values import Value, is_partly_known, parts

# Following an operand back takes milliseconds, and a sample shows the main causes.
MOST_TRAILS = 100
UNTRACED = ("partly-known", "the dtype or shape of an operand is not fully known")
UNCALLED = ("argument", "no script calls this code, so its inputs are not known")


@dataclass(frozen=True)
class Cause:
    """A kind of gap, the first place where it occurs, and how many operations it leaves unchecked."""

    operations: int
    place: Place
    cause: str
    detail: str


@dataclass(frozen=True)
class Coverage:
    checked: int
    unchecked: int
    causes: tuple[Cause, ...]
    """The largest first. Each unchecked operation counts under one."""
    unreached_functions: int
    unreadable: tuple[tuple[str, int, str], ...]
    """The file, line and reason."""
    cut_short: tuple[str, ...]
    """The files in which a limit was reached."""

    @property
    def share(self) -> float:
        """The percentage of the operations that were checked; with none at all, nothing was."""
        return 100 * self.checked / max(1, self.checked + self.unchecked)


class Tally(NamedTuple):
    """What one analysis saw, in a form that can be joined with that of other scripts."""

    operations: set[Place]
    scripted: set[Place]
    """The operations that a script reaches, and not only made-up calls."""
    lost: dict[Place, tuple[tuple[str, str], Place]]
    """For each unchecked operation, the cause and detail of its gap, and where that is."""
    unreached: set[Value]
    reached: set[Value]
    unreadable: list[Value]
    cut_short: list[str]


def tally(atlas: Atlas) -> Tally:
    scripted = {atlas.place(site) for (site,) in atlas.rows("reached_by_script") if atlas.is_own(site)}
    lost = {}
    for place, origin in _origins(atlas, scripted).items():
        gap = atlas.gap(origin)
        where = atlas.place(origin) if gap and atlas.is_own(origin) else place
        lost[place] = (gap or (UNTRACED if place in scripted else UNCALLED), where)
    unreached = {code for (code,) in atlas.rows("unreached")}
    return Tally(
        {atlas.place(site) for (site,) in atlas.rows("counted_operation") if atlas.is_own(site)},
        scripted,
        lost,
        {row[2:5] for row in atlas.solver.rows("definition") if row[0] in unreached},
        {row[:3] for row in atlas.rows("used_function")},
        atlas.solver.rows("unreadable"),
        [file for (file,) in atlas.rows("cut_file")],
    )


def coverage(tallies: Sequence[Tally]) -> Coverage:
    scripted = {place for part in tallies for place in part.scripted}
    lost = {
        place: why
        for part in reversed(tallies)
        for place, why in part.lost.items()
        if place in part.scripted or place not in scripted
    }
    groups: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for gap, origin in lost.values():
        groups[gap].append(origin)
    causes = [Cause(len(places), min(places), *gap) for gap, places in groups.items()]
    unreached = {function for part in tallies for function in part.unreached}
    return Coverage(
        len({place for part in tallies for place in part.operations}) - len(lost),
        len(lost),
        tuple(sorted(causes, key=lambda cause: (-cause.operations, cause.place, cause.detail))),
        len(unreached.difference(*(part.reached for part in tallies))),
        tuple(sorted({row for part in tallies for row in part.unreadable})),
        tuple(sorted({file for part in tallies for file in part.cut_short})),
    )


def _origins(atlas: Atlas, scripted: set[Place]) -> dict[Place, int]:
    """For each operation that was not fully checked, the site where knowledge was lost, or 0."""
    skipped = sorted(atlas.rows("skipped_operation"), reverse=True)
    lost = {atlas.place(site): origin for site, origin in skipped if atlas.is_own(site)}
    tracer = Tracer(atlas)
    partly: dict[Place, Value] = {atlas.place(row[0]): row[1:] for row in atlas.rows("half_checked")}
    untraced = sorted(partly.keys() - lost.keys(), key=lambda place: (place not in scripted, place))
    for number, place in enumerate(untraced):
        *asking, argument = partly[place]
        doubt = next(filter(is_partly_known, parts(argument)), None)
        trail = (
            tracer.of_operand(tuple(asking), Focus(doubt, "doubt")) if doubt and number < MOST_TRAILS else []
        )
        lost[place] = origins.lost_at(atlas, trail) or 0
    return lost
