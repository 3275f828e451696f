"""Says in words where a trail ends."""

import itertools

from ramekin.results.places import Atlas, Note
from ramekin.results.trails import Focus, Hop
from ramekin.results.values import is_tensor, operands


def subject(atlas: Atlas, focus: Focus) -> str:
    value, aspect = focus
    if not is_tensor(value):
        return f"the size {value[1]}" if value[0] == "Int" else "the value"
    if aspect == "dtype":
        return f"the dtype {value[2]}"
    if not isinstance(aspect, int):
        return atlas.tensor_text(value)
    return f"the {atlas.size_text(focus.size)} on axis {aspect} of {atlas.shape_text(value[3])}"


def birth_notes(atlas: Atlas, focus: Focus, trail: list[Hop]) -> list[Note]:
    """Where a size or dtype began and, if that is another line, where it last became part of a tensor."""
    if not trail:
        return []
    first, what = trail[-1], subject(atlas, focus)
    born = atlas.place(first.site)
    tensors = (
        [atlas.shape_text(value[3]) for value in operands(first.call) if is_tensor(value)]
        if first.call
        else []
    )
    if first.call and tensors and is_tensor(first.focus.value):
        notes = [Note(born, f"{what} is made here, by {first.call[0]} from {' and '.join(tensors[:3])}")]
    else:
        notes = [Note(born, f"{what} comes from here")]
    if isinstance(focus.aspect, int):
        as_axis = [hop for hop, earlier in itertools.pairwise(trail) if _enters(hop, earlier)]
        entered = atlas.place(as_axis[0].site) if as_axis else born
        if (entered.file, entered.line) != (born.file, born.line):
            value, axis = as_axis[0].focus
            notes.append(Note(entered, f"and becomes axis {axis} of {atlas.shape_text(value[3])} here"))
    return notes


def maker_notes(atlas: Atlas, focus: Focus, trail: list[Hop]) -> list[Note]:
    """The operation that gave a tensor its present shape."""
    alike = [hop for hop in _until_change(trail, focus) if hop.call]
    return [
        Note(atlas.place(hop.site), f"{atlas.tensor_text(focus.value)} is made here") for hop in alike[-1:]
    ]


def lost_at(atlas: Atlas, trail: list[Hop]) -> int | None:
    """The site of the gap that a trail of something unknown leads to."""
    for hop in trail:
        if hop.focus.value[0] == "Unknown":
            return int(hop.focus.value[1])
    return next(
        (hop.site for hop in reversed(trail) if atlas.gap(hop.site)), trail[-1].site if trail else None
    )


def _enters(hop: Hop, earlier: Hop) -> bool:
    return is_tensor(hop.focus.value) and not is_tensor(earlier.focus.value)


def _until_change(trail: list[Hop], focus: Focus) -> list[Hop]:
    changes = (index for index, hop in enumerate(trail) if hop.focus.value[3:4] != focus.value[3:4])
    return trail[: next(changes, len(trail))]
