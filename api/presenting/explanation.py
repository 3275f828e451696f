"""How a variable got its dtype and shape, or where that knowledge was lost."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ramekin.errors import InputError
from ramekin.presenting.remedies import remedy
from ramekin.presenting.text import excerpts
from ramekin.results import origins
from ramekin.results.places import Atlas, Note
from ramekin.results.trails import Focus, Hop, Tracer
from ramekin.results.values import Context, Value, axes, earliness, is_partly_known, is_tensor
from ramekin.wording import plural

SHOWN_MEMBERS = 3
SHOWN_STEPS = 8
FAILED = "missing, since an operation raises; see `ramekin check`"

Holder = tuple[int, Context, Value]
Stories = dict[str, list[str]]
"""For the text of each member of a variable, the earliest first, how it came about."""


class Account(NamedTuple):
    """What one part of an analysis knows of a line."""

    bound: dict[str, Stories]
    read: dict[str, Stories]
    read_tensors: set[str]
    is_reached: bool


def account_of(atlas: Atlas, file: str, line: int) -> Account:
    atlas.solver.add("queried_line", [(file, line)])
    roles: dict[str, dict[str, list[Holder]]] = {"bound": defaultdict(list), "read": defaultdict(list)}
    for spelled, role, variable, context, value in atlas.rows("queried_value"):
        if value[0] != "Absent":
            roles[role][spelled].append((variable, context, value))
    explainer = _Explainer(atlas)
    bound, read = ({name: explainer.stories(held) for name, held in role.items()} for role in roles.values())
    tensors = {
        name for name, held in roles["read"].items() if any(x[0] in ("Tensor", "Unknown") for *_, x in held)
    }
    return Account(bound, read, tensors, bool(atlas.rows("queried_reached")))


def explain(accounts: Sequence[Account], place: str, name: str | None) -> Iterator[str]:
    """Without a name, each one that the line binds, or else each tensor that it reads."""
    bound, read = _joined(one.bound for one in accounts), _joined(one.read for one in accounts)
    tensors = {key: stories for key, stories in read.items() if any(key in a.read_tensors for a in accounts)}
    has_failed = all(text == FAILED for stories in bound.values() for text in stories)
    chosen = (tensors or bound) if has_failed else bound
    if name:
        known, field = {**read, **bound}, name.rpartition(".")[2]
        if known and field not in known:
            raise InputError(f"{place} has no value named {name}; it has {', '.join(sorted(known))}")
        chosen = {name: known[field]} if known else {}
    if not chosen:
        if any(account.is_reached for account in accounts):
            yield f"{place} is reached, but binds no name and reads no tensor."
        else:
            yield f"{place} has no code that is reached. If nothing calls it, {remedy('argument')}."
    for index, (spelled, stories) in enumerate(sorted(chosen.items())):
        yield from [""] * (index > 0)
        yield from _told(f"`{spelled}` at {place}", stories)


def _joined(parts: Iterable[dict[str, Stories]]) -> dict[str, Stories]:
    joined: dict[str, Stories] = defaultdict(dict)
    for part in parts:
        for name, stories in part.items():
            joined[name] |= {text: story for text, story in stories.items() if text not in joined[name]}
    return joined


def _told(title: str, stories: Stories) -> Iterator[str]:
    for index, (text, story) in enumerate(list(stories.items())[:SHOWN_MEMBERS]):
        yield from [""] * (index > 0)
        yield f"{title} {'is' if len(stories) == 1 else 'may be'} {text}"
        yield from story
    if rest := list(stories)[SHOWN_MEMBERS:]:
        more = f" and {len(rest) - SHOWN_STEPS} more" * (len(rest) > SHOWN_STEPS)
        yield from ["", f"It may also be {' | '.join(rest[:SHOWN_STEPS])}{more}"]


class _Explainer:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._tracer = Tracer(atlas)

    def stories(self, holders: list[Holder]) -> Stories:
        members: dict[str, Holder] = {}
        for holder in sorted(holders, key=lambda holder: (earliness(holder[1]), self._text(holder[2]))):
            members.setdefault(self._text(holder[2]), holder)
        return {
            text: list(self._member(holder)) if index < SHOWN_MEMBERS else []
            for index, (text, holder) in enumerate(members.items())
        }

    def _text(self, value: Value) -> str:
        if is_tensor(value):
            return self._atlas.tensor_text(value)
        words = {"Unknown": "unknown", "Failed": FAILED}
        return words.get(value[0]) or self._atlas.description(value)

    def _trail(self, holder: Holder, focus: Focus) -> list[Hop]:
        return self._tracer.of_variable(*holder, focus)

    def _member(self, holder: Holder) -> Iterator[str]:
        value, atlas = holder[2], self._atlas
        if is_tensor(value):
            yield from self._steps(self._trail(holder, Focus(value)))
            sizes = [
                Focus(value, axis) for axis, size in enumerate(axes(value) or []) if size[0] != "SomeInt"
            ]
            aspects = sizes + [Focus(value, "dtype")] * (value[2] != "?")
            notes = [
                n for focus in aspects for n in origins.birth_notes(atlas, focus, self._trail(holder, focus))
            ]
            if notes:
                yield "Where each part comes from:"
                yield from excerpts(notes, atlas.sources, "-")
        elif not is_partly_known(value) and value[0] != "Failed":
            notes = origins.birth_notes(atlas, Focus(value), self._trail(holder, Focus(value)))
            yield from excerpts(notes, atlas.sources, "-")
        if value[0] == "Unknown":
            yield from self._gap(value[1])
        elif is_partly_known(value):
            yield from self._gap(origins.lost_at(atlas, self._trail(holder, Focus(value, "doubt"))) or 0)

    def _steps(self, trail: list[Hop]) -> Iterator[str]:
        """One line for each operation of the project that changed the tensor, in the order of the run."""
        atlas = self._atlas
        changes: list[tuple[int, str]] = []
        for hop in reversed(trail):
            text = atlas.tensor_text(hop.focus.value)
            if changes and changes[-1][0] == hop.site:
                changes.pop()
            if not changes or changes[-1][1] != text:
                changes.append((hop.site, text))
        places = [(atlas.place(site), text) for site, text in changes[-SHOWN_STEPS:]]
        rows = [
            (f"{atlas.sources.shown(p.file)}:{p.line}", text, atlas.sources.text(p)) for p, text in places
        ]
        earlier = len(changes) - len(rows)
        yield (
            f"How it got there, after {plural(earlier, 'earlier step')}:" if earlier else "How it got there:"
        )
        widths = [max((len(row[column]) for row in rows), default=0) for column in (0, 1)]
        yield from (
            f"    {place:<{widths[0]}}  {text:<{widths[1]}}  {source}" for place, text, source in rows
        )

    def _gap(self, origin: int) -> Iterator[str]:
        atlas = self._atlas
        cause, detail = atlas.gap(origin) or ("", "")
        if atlas.is_own(origin):
            yield "Where knowledge was lost:"
            message = f"{cause}: {detail}" if cause else "not all of this could be worked out"
            yield from excerpts([Note(atlas.place(origin), message)], atlas.sources, "^")
        yield f"To close the gap, {remedy(cause)}."
