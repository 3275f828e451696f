"""The findings of an analysis, each with its place, its causes and the calls that lead to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter

from ramekin.reading.config import Config
from ramekin.results import origins
from ramekin.results.places import Atlas, Note, Place, Sources
from ramekin.results.silencing import Silencer
from ramekin.results.trails import Focus, Hop, Tracer
from ramekin.results.values import Context, Value, axes, earliness, is_tensor, operands, steps_up
from ramekin.solving.run import Solved

MOST_CAUSES = 4


@dataclass(frozen=True, order=True)
class Finding:
    place: Place
    severity: str
    code: str
    message: str
    function: str = ""
    causes: tuple[Note, ...] = ()
    """Where the sizes or dtypes that disagree came from."""
    calls: tuple[Note, ...] = ()
    """The calls that lead here, innermost first."""
    remark: str = ""
    """When it happens, if not every time."""

    @property
    def full_message(self) -> str:
        return f"{self.message} ({self.remark})" if self.remark else self.message

    @property
    def related(self) -> tuple[Note, ...]:
        return self.causes + self.calls

    @property
    def stack(self) -> list[Place]:
        """Its place, and then those of the calls that lead there."""
        return [self.place, *(call.place for call in self.calls)]

    @property
    def files(self) -> set[str]:
        return {self.place.file, *(note.place.file for note in self.related)}


def gathered(by_part: list[list[Finding]], merged: Solved | None, sources: Sources) -> list[Finding]:
    """Those of all parts, and of the user's rules over their `merged` rows, in the order of the source.

    A fault that several scripts reach is told as the first of them meets it.
    """
    first: dict[tuple[Place, str, str], int] = {}
    builtin = [
        one
        for part, found in enumerate(by_part)
        for one in found
        if first.setdefault((one.place, one.severity, one.code), part) == part
    ]
    rows = set(merged.rows("finding")).difference(merged.rows("builtin_finding")) if merged else ()
    own = [Finding(sources.place(file, line), *rest) for file, line, *rest in rows]
    return sorted([*builtin, *own])


def unsilenced(found: list[Finding], config: Config, sources: Sources) -> list[Finding]:
    silencer = Silencer(sources, config.select, config.ignore)
    return [finding for finding in found if not silencer.silences(finding.place, finding.code)]


def builtin_findings(atlas: Atlas) -> list[Finding]:
    rows = set(atlas.rows("builtin_finding"))
    if not rows:
        return []
    witnesses: dict[Place, list[Value]] = defaultdict(list)
    for row in atlas.rows("reported_in"):
        witnesses[atlas.place(row[0])].append(row)
    evidence = _Evidence(atlas)
    found = [evidence.finding(min(group, key=lambda row: earliness(row[6]))) for group in witnesses.values()]
    rows -= {(own.place.file, own.place.line, own.severity, own.code, own.message) for own in found}
    # What is left is about hints, and has no witness.
    found += [Finding(atlas.sources.place(file, line), *rest) for file, line, *rest in rows]
    return sorted(found)


class _Evidence:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._tracer = Tracer(atlas)
        self._fine_elsewhere = {place for (place,) in atlas.rows("fine_elsewhere")}
        self._calls, self._suspects = (
            _grouped(atlas.rows("faulty_call"), 3),
            _grouped(atlas.rows("suspect"), 3),
        )
        self._given_notes = _grouped(atlas.rows("finding_note"), 1)
        self._disputed, self._shapes, self._dtypes = (
            _grouped(atlas.rows(relation), 1) for relation in ("disputed", "disputed_shape", "disputed_dtype")
        )

    def finding(self, row: Value) -> Finding:
        place, severity, code, message, context, site, inner = row
        atlas = self._atlas
        causes = list(dict.fromkeys(self._causes(place, site, inner)))
        calls = [
            Note(atlas.place(call), f"called from {atlas.function(call)}") for call in atlas.callers(context)
        ]
        remark = ""
        if place in self._fine_elsewhere:
            is_last = any(step[0] == "Step" and step[2] == ("TailLap",) for step in steps_up(inner))
            remark = (
                "only the last step of the loop fails" if is_last else "this line also runs without fault"
            )
        function = atlas.function(place)
        return Finding(
            atlas.place(place), severity, code, message, function, tuple(causes), tuple(calls), remark
        )

    def _causes(self, place: int, site: int, inner: Context) -> Iterator[Note]:
        atlas = self._atlas
        for _, group in groupby(sorted(self._given_notes[place,], key=itemgetter(1, 0)), itemgetter(1)):
            yield from (Note(atlas.place(other), words) for other, words in islice(group, 2))
        for time, call, _ in sorted(self._calls[place, site, inner], key=lambda row: repr(row[1]))[:1]:
            for focus in self._faulty_operands(call)[:MOST_CAUSES]:
                yield from self._notes(focus, self._tracer.of_operand((site, inner, time, call), focus))
        for variable, value in sorted(self._suspects[place, site, inner], key=repr)[:MOST_CAUSES]:
            if is_tensor(value) or atlas.is_own(variable) or value[1] > 1:
                yield from self._notes(
                    Focus(value), self._tracer.of_variable(variable, inner, value, Focus(value))
                )

    def _notes(self, focus: Focus, trail: list[Hop]) -> list[Note]:
        is_whole = is_tensor(focus.value) and focus.aspect == "whole"
        return (origins.maker_notes if is_whole else origins.birth_notes)(self._atlas, focus, trail)

    def _faulty_operands(self, call: Value) -> list[Focus]:
        given = operands(call)
        tensors = list(dict.fromkeys(value for value in given if is_tensor(value)))
        if self._dtypes[call,]:
            typed = {tensor[2]: Focus(tensor, "dtype") for tensor in reversed(tensors)}
            return [focus for dtype, focus in reversed(typed.items()) if (dtype,) in self._dtypes[call,]]
        named = [tensor for tensor in tensors if (tensor[3],) in self._shapes[call,]]
        found = []
        for shape, axis, size in self._disputed[call,]:
            holders = [Focus(t, axis % len(axes(t) or [None])) for t in tensors if t[3] == shape]
            # A model may compare shapes that it has rearranged, or a size that it was given as a number.
            others = [
                Focus(t, index) for t in tensors for index, own in enumerate(axes(t) or []) if own == size
            ]
            found += (holders or [Focus(size)] * (size in given) or others[-1:])[:1]
        ordered = sorted(set(found), key=lambda focus: (given.index(focus.value), focus.aspect))
        return ordered or [Focus(tensor) for tensor in named or tensors]


def _grouped(rows: list[Value], width: int) -> defaultdict[Value, list[Value]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[:width]].append(row[width:])
    return groups
