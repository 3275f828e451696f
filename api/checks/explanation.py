"""How a variable got its dtype and shape, or where that knowledge was lost."""

from collections import defaultdict
from collections.abc import Iterator

from ramekin.checks import origins
from ramekin.checks.places import Atlas, Note
from ramekin.checks.remedies import remedy
from ramekin.checks.text import excerpts
from ramekin.checks.trails import Focus, Hop, Tracer
from ramekin.checks.values import Context, Value, axes, earliness, is_partly_known, is_tensor
from ramekin.errors import InputError
from ramekin.wording import plural

SHOWN_MEMBERS = 3
SHOWN_STEPS = 8

Holder = tuple[int, Context, Value]


def explain(atlas: Atlas, file: str, line: int, name: str | None) -> Iterator[str]:
    """Without a name, each one that the line binds, or else each tensor that it reads."""
    atlas.solver.add("queried_line", [(file, line)])
    roles: dict[str, dict[str, list[Holder]]] = {"bound": defaultdict(list), "read": defaultdict(list)}
    for spelled, role, variable, context, value in atlas.rows("queried_value"):
        if value[0] != "Absent" and (name or role == "bound" or value[0] in ("Tensor", "Unknown")):
            roles[role][spelled].append((variable, context, value))
    place = f"{atlas.sources.shown(file)}:{line}"
    chosen = roles["bound"] or roles["read"]
    if all(value[0] == "Failed" for holders in chosen.values() for *_, value in holders):
        chosen = roles["read"] or chosen
    if name:
        known, field = {**roles["read"], **roles["bound"]}, name.rpartition(".")[2]
        if known and field not in known:
            raise InputError(f"{place} has no value named {name}; it has {', '.join(sorted(known))}")
        chosen = {name: known[field]} if known else {}
    if not chosen:
        if atlas.rows("queried_reached"):
            yield f"{place} is reached, but binds no name and reads no tensor."
        else:
            yield f"{place} has no code that is reached. If nothing calls it, {remedy('argument')}."
    for index, (spelled, holders) in enumerate(sorted(chosen.items())):
        yield from [""] * (index > 0)
        yield from _Explainer(atlas).variable(f"`{spelled}` at {place}", holders)


class _Explainer:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._tracer = Tracer(atlas)

    def variable(self, title: str, holders: list[Holder]) -> Iterator[str]:
        members: dict[str, Holder] = {}
        for holder in sorted(holders, key=lambda holder: (earliness(holder[1]), self._text(holder[2]))):
            members.setdefault(self._text(holder[2]), holder)
        for index, (text, holder) in enumerate(list(members.items())[:SHOWN_MEMBERS]):
            yield from [""] * (index > 0)
            yield f"{title} {'is' if len(members) == 1 else 'may be'} {text}"
            yield from self._member(holder)
        if rest := list(members)[SHOWN_MEMBERS:]:
            more = f" and {len(rest) - SHOWN_STEPS} more" * (len(rest) > SHOWN_STEPS)
            yield from ["", f"It may also be {' | '.join(rest[:SHOWN_STEPS])}{more}"]

    def _text(self, value: Value) -> str:
        if is_tensor(value):
            return self._atlas.tensor_text(value)
        words = {"Unknown": "unknown", "Failed": "missing, since an operation raises; see `ramekin check`"}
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
