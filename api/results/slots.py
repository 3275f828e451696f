"""The tensors of a file by where their names stand, for showing beside the source."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ramekin.engine import Row
from ramekin.results.places import Place, Sources
from ramekin.results.result import Result

MENTIONS = "mentioned_tensor"


class Slot(NamedTuple):
    """A name or a `return` in the source."""

    place: Place
    name: str
    members: tuple[str, ...]
    is_binding: bool


def slots(mentions: Iterable[Row], sources: Sources) -> list[Slot]:
    """`mentions` are the rows of MENTIONS, from any number of parts."""
    members: dict[Row, list[str]] = defaultdict(list)
    for *where, text in sorted(set(mentions)):
        members[tuple(where)].append(text)
    return [
        Slot(sources.place(file, line, start, end), name, tuple(texts), role != "reads")
        for (file, line, start, end, name, role), texts in members.items()
    ]


def known_slots(result: Result) -> dict[Row, bool]:
    """For each relation and place that holds a tensor, whether all of its members are fully known."""
    solver = result.solver
    blurred = {shape for shape, *_, label in solver.rows("tensor_axis") if label == "?"}
    sharp = {shape for shape, *_ in solver.rows("tensor_rank")} - blurred
    known: dict[Row, bool] = {}
    for relation in ("tensor_param", "tensor_return", "tensor_var"):
        for *place, dtype, shape in solver.rows(relation):
            known[relation, *place] = known.get((relation, *place), True) and dtype != "?" and shape in sharp
    return known
