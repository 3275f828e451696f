"""The tensors of a file by where their names stand, for showing beside the source."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ramekin.engine import Row
from ramekin.results.places import Place, Sources

MENTIONS = "mentioned_tensor"


class Mention(NamedTuple):
    """A name or a `return` in the source."""

    place: Place
    name: str
    members: tuple[str, ...]
    is_binding: bool


def mentions(rows: Iterable[Row], sources: Sources) -> list[Mention]:
    """From the rows of MENTIONS, of any number of parts."""
    members: dict[Row, list[str]] = defaultdict(list)
    for *where, text in sorted(set(rows)):
        members[tuple(where)].append(text)
    return [
        Mention(sources.place(file, line, start, end), name, tuple(texts), role != "reads")
        for (file, line, start, end, name, role), texts in members.items()
    ]
