"""Follows a size, a dtype or a whole tensor back to where it began, through the engine's provenance.

A derivation also holds everything that made a line reachable. So the walk keeps to the premises that carry
the value in question, and at a library call moves on to the operand that the result took it from.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ramekin.engine import Derivation
from ramekin.results.places import Atlas
from ramekin.results.values import Call, Value, axes, is_partly_known, is_tensor, operands, parts

CARRYING_TYPES = frozenset({"Value", "Items", "List", "Arguments", "Shape"})
# Whoever asks first derives a question, so its derivation may lead to quite another line.
QUESTIONS = ("wants_", "asked", "asks_item", "occurs", "listed", "inspected", "viewed", "computes",
             "evaluates", "freezes", "seeks", "indexes_by", "seed", "sort", "overlooked")  # fmt: skip
BEFORE_ASKING = ("passes_keywords", "states_call", "asks_under")
PREFERRED = ("val", "item", "field", "returned")
TOWARDS_AXIS = ("result", "built", "outlined", "result_shape", "first_axes")
SEARCH_LIMIT = 5_000
LONGEST_TRAIL = 5_000

Test = Callable[[Value], bool]


class Focus(NamedTuple):
    """What is followed: a plain value, or one aspect of a tensor, which may be the index of an axis.

    For a size among a call's arguments, the index is its likely place in its list, counted from the end.
    """

    value: Value
    aspect: int | Literal["whole", "dtype", "doubt"] = "whole"

    @property
    def size(self) -> Value | None:
        if isinstance(self.aspect, int) and is_tensor(self.value):
            return (axes(self.value) or [])[self.aspect]
        return self.value if self.value[0] in ("Int", "SomeInt", "Dynamic", "Formula") else None


@dataclass(frozen=True)
class Hop:
    """The project's instruction `site` had this value, as the result of `call` if a library made it."""

    site: int
    focus: Focus
    call: Call | None


class Tracer:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._solver = atlas.solver
        self._earlier: dict[tuple[Derivation, Focus], tuple[Derivation | None, Focus, Call | None]] = {}

    def of_variable(self, variable: int, context: Value, held: Value, focus: Focus) -> list[Hop]:
        return self._trail(self._solver.why("val", (variable, context, held)), focus)

    def of_operand(self, asking: Value, focus: Focus) -> list[Hop]:
        """`asking` is a row of `asks_model`."""
        step, focus, _ = self._search(self._solver.why("asks_model", asking), focus)
        return self._trail(step, focus)

    def _trail(self, step: Derivation | None, focus: Focus) -> list[Hop]:
        """From the latest hop to the earliest."""
        hops = []
        for _ in range(LONGEST_TRAIL):
            if step is None:
                break
            variable, context, _ = step.row
            if (step, focus) not in self._earlier:
                self._earlier[step, focus] = self._search(step, focus)
            earlier, following, call = self._earlier[step, focus]
            if (site := self._atlas.blame(variable, context)) is not None:
                hops.append(Hop(site, focus, call))
            step, focus = earlier, following
        return hops

    def _search(self, start: Derivation, focus: Focus) -> tuple[Derivation | None, Focus, Call | None]:
        """The row of `val` that `start` had the value from, and the library call between them, if any."""
        for test, place in _tests(focus):
            for step, premises in self._carriers(start, test, place):
                if step.relation == "val" and step != start:
                    found = next(filter(test, parts(step.row[2])))
                    is_placed = isinstance(focus.aspect, int) and not is_tensor(found)
                    return step, Focus(found, "whole" if is_placed else focus.aspect), None
                if asking := next(
                    (premise for premise in premises if premise.relation == "asks_model"), None
                ):
                    call = asking.row[3]
                    source = self._source(call, focus, premises)
                    earlier, source, _ = self._search(asking, source) if source else (None, focus, None)
                    return earlier, source, call
        return None, focus, None

    def _carriers(
        self, start: Derivation, test: Test, place: int | None = None
    ) -> Iterator[tuple[Derivation, list[Derivation]]]:
        """Depth first, the steps that carry a value which passes the test, each with all its premises."""
        waiting, seen = [start], {start}
        while waiting and len(seen) < SEARCH_LIMIT:
            step = waiting.pop()
            if place is not None and step.relation == "frozen_item":
                _, (total, _), which, item = step.row
                if test(item) and which != ("At", total + place):
                    continue
            premises = step.premises
            yield step, premises
            fresh = [other for other in premises if other not in seen and self._carries(other, test)]
            seen.update(fresh)
            fresh.sort(key=lambda other: other.relation not in PREFERRED)
            waiting += reversed(fresh)

    def _carries(self, step: Derivation, test: Test) -> bool:
        if step.relation.startswith(QUESTIONS) or step.relation == "calls":
            return False
        if step.relation in BEFORE_ASKING:
            return True
        relation = self._solver.program.relations.get(step.relation)
        if relation is None:
            return any(map(test, parts(*step.row)))
        columns = [index for index, name in enumerate(relation.types) if name in CARRYING_TYPES]
        return bool(columns) and any(map(test, parts(*(step.row[index] for index in columns))))

    def _source(self, call: Call, focus: Focus, premises: list[Derivation]) -> Focus | None:
        """What among the operands of a call its result has `focus` from; None if the call made it."""
        given = operands(call)
        tensors = [value for value in given if is_tensor(value)]
        size = focus.size
        if focus.aspect == "doubt" or size == ("SomeInt",):
            return next((Focus(value, "doubt") for value in given if is_partly_known(value)), None)
        if focus.aspect == "dtype":
            return next((Focus(tensor, "dtype") for tensor in tensors if tensor[2] == focus.value[2]), None)
        if size is None:
            return Focus(tensors[0]) if tensors else None
        candidates = [
            Focus(t, axis) for t in tensors for axis, own in enumerate(axes(t) or []) if own == size
        ]
        candidates.sort(key=lambda candidate: _distance(candidate, focus))
        number = Focus(size)
        if isinstance(focus.aspect, int):
            number = Focus(size, focus.aspect - len(axes(focus.value) or []))
        plain = [number] * (size in given)
        if isinstance(focus.aspect, int) and (stated := _stated_axis(premises, focus.aspect)):
            # The model's own derivation tells equal sizes apart.
            for step, _ in self._carriers(stated, size.__eq__):
                if step.relation == "argument" and plain:
                    return plain[0]
                for candidate in candidates if step.relation == "shape_axis" else ():
                    if _is_axis(candidate, step.row[0], step.row[1]):
                        return candidate
            candidates = [candidate for candidate in candidates if not _distance(candidate, focus)[0]]
        return next(iter(candidates + plain), None)


def _tests(focus: Focus) -> Iterator[tuple[Test, int | None]]:
    """Ways to know the value again, the strictest first, each with the place that it must have in a list."""
    value, aspect = focus
    if not is_tensor(value):
        if isinstance(aspect, int):
            yield lambda other: other == value, aspect
        yield lambda other: other == value, None
        return
    yield lambda other: is_tensor(other) and other[2:4] == value[2:4], None
    # A loop may have made other axes general.
    if isinstance(aspect, int):
        yield (
            lambda other: is_tensor(other) and (axes(other) or [])[aspect : aspect + 1] == [focus.size],
            None,
        )
    elif aspect != "doubt":
        yield lambda other: is_tensor(other) and other[2] == value[2], None


def _distance(candidate: Focus, focus: Focus) -> tuple[bool, bool]:
    """Whether two axes have different places counted from either end, and from the last."""
    if not isinstance(focus.aspect, int) or not isinstance(candidate.aspect, int):
        return False, False
    shift = len(axes(candidate.value) or []) - len(axes(focus.value) or [])
    from_end = candidate.aspect != focus.aspect + shift
    return from_end and candidate.aspect != focus.aspect, from_end


def _is_axis(focus: Focus, shape: Value, index: int) -> bool:
    return focus.value[3] == shape and focus.aspect == index % len(axes(focus.value) or [None])


def _stated_axis(premises: list[Derivation], index: int) -> Derivation | None:
    """The step in which a model settled this axis of its result, if it went axis by axis."""
    waiting = list(premises)
    while waiting:
        step = waiting.pop()
        if step.relation == "final_axis":
            if step.row[1] == index:
                return step
        elif step.relation in TOWARDS_AXIS:
            waiting += step.premises
    return None
