"""Costs as text and as JSON."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ramekin.results import formulas
from ramekin.results.costs import MEASURES, Cost
from ramekin.results.formulas import Formula
from ramekin.wording import in_bytes, table

COLUMNS = ("parameters", "forward", "backward", "saved")
MEMORY_LABELS = {
    "saved": "saved activations",
    "working": "work in progress",
    "optimizer": "optimizer state",
    "update": "optimizer update",
}
BAR_WIDTH = 30


def as_json(cost: Cost, memory: int | None, largest_batch: int | None) -> dict[str, Any]:
    def figures(path: str) -> dict[str, int | str]:
        return {measure: _exact(cost.of(measure, path)) for measure in MEASURES if cost.has(measure)}

    return {
        "name": cost.name,
        "file": cost.file,
        "line": cost.line,
        "inputs": cost.inputs,
        "optimizer": cost.optimizer or None,
        "total": figures(""),
        "peak": _exact(cost.peak) if cost.has("working") else None,
        "fits": _fits(cost, memory),
        "largest_batch": largest_batch,
        "layers": [{"path": path, "class": cost.classes[path], **figures(path)} for path in _paths(cost)],
        "not_counted": [dict(zip(("file", "line", "reason"), row, strict=True)) for row in cost.omissions],
    }


def as_lines(cost: Cost, depth: int, memory: int | None, largest_batch: int | None) -> Iterator[str]:
    yield f"{cost.name}({', '.join(cost.inputs)}), called at {cost.file}:{cost.line}"
    yield ""
    measures = [measure for measure in COLUMNS if cost.has(measure)]
    heads = {"forward": "FLOPs forward", "backward": "FLOPs backward"}
    yield from table(
        ["layer", *(heads.get(measure, measure) for measure in measures)], list(_rows(cost, depth, measures))
    )
    yield ""
    at_least = "at least " if cost.omissions else ""
    yield f"{at_least}{_spelt(cost.of('parameters'), _grouped)} parameters{_trainable(cost)}"
    if cost.has("working"):
        step = f"A training step with {cost.optimizer}" if cost.optimizer else "Inference"
        yield f"{step}: {at_least}{_spelt(cost.peak, in_bytes)} at the peak"
        yield from _memory_lines(cost)
        if memory is not None:
            yield _verdict(cost, memory, largest_batch)
    places = defaultdict(list)
    for file, line, reason in cost.omissions:
        places[reason].append(f"{file}:{line}")
    for reason, (first, *others) in places.items():
        yield f"Not counted: {reason} ({first}{f' and {len(others)} more' if others else ''})"
    if cost.names:
        yield f"To get numbers, add --set {','.join(f'{name}=N' for name in sorted(cost.names))}"


def as_sentence(cost: Cost, path: str) -> str:
    """For one layer, with those below it."""
    wordings = {
        "parameters": (_grouped, "parameters"),
        "forward": (_rounded, "FLOPs forward"),
        "backward": (_rounded, "backward"),
        "saved": (in_bytes, "saved"),
    }
    figures = [
        f"{_spelt(cost.of(measure, path), spell)} {words}"
        for measure, (spell, words) in wordings.items()
        if cost.of(measure, path)
    ]
    at_least = "at least " if cost.omissions else ""
    called = f"{cost.name}({', '.join(cost.inputs)})"
    return f"{f'{path} in ' * bool(path)}{called}: {at_least}{', '.join(figures)}" if figures else ""


def _trainable(cost: Cost) -> str:
    if not cost.has("trainable"):
        return "; how many are trainable is not known"
    trainable = cost.of("trainable")
    return (
        ", all trainable"
        if trainable == cost.of("parameters")
        else f", {_spelt(trainable, _grouped)} trainable"
    )


def _paths(cost: Cost) -> list[str]:
    def order(path: str) -> list[str]:
        return [re.sub(r"\d+", lambda number: number[0].zfill(9), step) for step in path.split(".")]

    return sorted(cost.classes, key=order)


@dataclass
class _Row:
    """A layer, or with `last`, all from there to that one."""

    name: str
    label: str
    figures: list[Formula]
    last: str = ""

    def title(self, path: str) -> str:
        name = f"{self.name}-{self.last}, each" if self.last else self.name
        text = name if name.startswith(self.label) else f"{name}: {self.label}"
        return "  " * (path.count(".") + 1) + text if path else self.label


def _rows(cost: Cost, depth: int, measures: list[str]) -> Iterator[list[str]]:
    """Of neighbours in a list that cost the same, the first stands for all."""
    shown: dict[str, _Row] = {}
    numbered: dict[tuple[str, int], _Row] = {}
    for path in _paths(cost):
        parent, _, name = path.rpartition(".")
        if path.count(".") >= depth or (path and parent not in shown):
            continue
        row = _Row(name, cost.classes[path], [cost.of(measure, path) for measure in measures])
        before = numbered.get((parent, int(name) - 1)) if name.isdecimal() else None
        if before and (before.label, before.figures) == (row.label, row.figures):
            before.last, row = name, before
        elif any(row.figures) or not path:
            shown[path] = row
        if name.isdecimal():
            numbered[parent, int(name)] = row
    spells = [{"parameters": _grouped, "saved": in_bytes}.get(measure, _rounded) for measure in measures]
    for path, row in shown.items():
        yield [row.title(path), *map(_spelt, row.figures, spells)]


def _memory_lines(cost: Cost) -> Iterator[str]:
    peak = formulas.constant(cost.peak)
    for measure in filter(cost.has, cost.at_peak):
        bar = "#" * round(BAR_WIDTH * cost.of(measure).get("", 0) / peak) if peak else ""
        label, size = MEMORY_LABELS.get(measure, measure), _spelt(cost.of(measure), in_bytes)
        yield f"  {label:<18} {size:>10}  {bar}".rstrip()


def _fits(cost: Cost, memory: int | None) -> bool | None:
    """With something left out, only that it does not fit can be known."""
    peak = formulas.constant(cost.peak)
    if memory is None or peak is None or not cost.has("working"):
        return None
    return False if peak > memory else None if cost.omissions else True


def _verdict(cost: Cost, memory: int, largest_batch: int | None) -> str:
    start = {
        True: "It fits in {}",
        False: "It does not fit in {}",
        None: "Whether it fits in {} is not known",
    }
    text = start[_fits(cost, memory)].format(in_bytes(memory))
    if largest_batch is None:
        return text + "."
    if not largest_batch:
        return f"No batch fits in {in_bytes(memory)}."
    largest = f"{'at most ' if cost.omissions else ''}{largest_batch:,}"
    if cost.batch in cost.names:
        return f"The largest {cost.batch} that fits in {in_bytes(memory)} is {largest}."
    return f"{text}; the largest batch that does is {largest}."


def _grouped(number: int) -> str:
    return f"{number:,}"


def _rounded(number: int) -> str:
    # The unit goes by the number as it is rounded, so that 999,999 is 1 M.
    power = min(5, int(f"{number:.2e}".partition("e")[2]) // 3)
    return f"{number / 1000**power:.3g} {'kMGTP'[power - 1]}" if power else str(number)


def _spelt(formula: Formula, spell: Callable[[int], str]) -> str:
    terms = sorted(formula.items(), key=lambda item: (-len(item[0]), item[0]))
    return " + ".join(spell(times) + (f"*{term}" if term else "") for term, times in terms) or "0"


def _exact(formula: Formula) -> int | str:
    number = formulas.constant(formula)
    return _spelt(formula, str) if number is None else number
