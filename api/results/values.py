"""The rules' values as the engine hands them over: a branch's name, then its fields."""

from collections.abc import Iterator
from typing import Any

Value = tuple[Any, ...]
Context = tuple[Any, ...]
Call = tuple[Any, ...]

CONTEXTS = ("Entry", "Frame", "Step", "Turn")
ROW: Value = ("Row",)
STAGES = ("Exact", "NthLap", "LastLap", "TailLap")


def elements(linked: Value | None) -> list[Value]:
    """The elements of a List, first one first."""
    found = []
    while linked:
        _, last, linked = linked
        found.append(last)
    return found[::-1]


def is_tensor(value: Value) -> bool:
    return bool(value[0] == "Tensor")


def axes(tensor: Value) -> list[Value] | None:
    """None if nothing is known of them. The row of an open shape counts as one."""
    shape = tensor[3]
    if shape[0] == "Open":
        return [*elements(shape[1]), ROW, *elements(shape[3])]
    return elements(shape[1]) if shape[0] == "Axes" else None


def parts(*values: object) -> Iterator[Value]:
    """Each value and all that it contains, in order. Of a tensor, that is its content and not its shape."""
    waiting, seen = list(reversed(values)), set()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, tuple) or id(part) in seen or part[0] in CONTEXTS:
            continue
        seen.add(id(part))
        if isinstance(part[0], str):
            yield part
        # A List has its last element before the rest, so this order visits the first one first.
        waiting += part[4:] if part[0] == "Tensor" else part


def operands(call: Call) -> list[Value]:
    _, positional, _, named = call
    return list(parts(positional, named))


def is_partly_known(value: Value) -> bool:
    if not is_tensor(value):
        return value[0] in ("Unknown", "SomeInt", "Library")
    sizes = axes(value)
    return value[2] == "?" or sizes is None or ("SomeInt",) in sizes or ROW in sizes


def steps_up(context: Context) -> Iterator[Context]:
    """The context and those that it was started from, without the entry."""
    while context[0] != "Entry":
        yield context
        context = context[3]


def earliness(context: Context) -> list[tuple[int, ...]]:
    """Orders contexts about as a run would meet them."""
    return [
        (step[1], STAGES.index(step[2][0]), *step[2][1:]) if step[0] == "Step" else (step[1],)
        for step in steps_up(context)
    ][::-1]
