"""What each model costs, from the rows of the rules."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ramekin.results import formulas
from ramekin.results.formulas import Formula
from ramekin.solving.parts import Request
from ramekin.solving.run import Solved
from ramekin.solving.workers import Progress

HELD = ("weights", "gradients", "optimizer")
PER_BATCH = ("saved", "working")
MEASURES = ("parameters", "trainable", "forward", "backward", *HELD, *PER_BATCH, "update")
LARGEST_BATCH = 1 << 30


@dataclass(frozen=True)
class Cost:
    name: str
    file: str
    line: int
    optimizer: str
    """Empty if the call is priced as inference."""
    inputs: tuple[str, ...]
    batch: str
    """The first axis of its first input."""
    classes: Mapping[str, str]
    made_at: Mapping[str, tuple[str, int]]
    """The file and line at which the layer with each path is made."""
    own: Mapping[tuple[str, str], Formula]
    """By path and measure, without the layers below."""
    omissions: tuple[tuple[str, int, str], ...]

    def of(self, measure: str, path: str = "") -> Formula:
        """Of the layer at `path` and those below it."""
        return self._totals.get((path, measure), {})

    def has(self, measure: str) -> bool:
        return ("", measure) in self._totals

    @functools.cached_property
    def _totals(self) -> dict[tuple[str, str], Formula]:
        parts = defaultdict(list)
        for (path, measure), formula in self.own.items():
            steps = path.split(".") if path else []
            for depth in range(len(steps) + 1):
                parts[".".join(steps[:depth]), measure].append(formula)
        return {key: formulas.total(own) for key, own in parts.items()}

    @property
    def peak(self) -> Formula:
        return formulas.total(map(self.of, self.at_peak))

    @property
    def at_peak(self) -> tuple[str, ...]:
        """The update comes after the activations are freed, so only the larger of the two counts."""
        activations = formulas.constant(formulas.total(map(self.of, PER_BATCH)))
        is_update = activations is not None and activations < (formulas.constant(self.of("update")) or 0)
        return (*HELD, "update") if is_update else (*HELD, *PER_BATCH)

    @property
    def names(self) -> set[str]:
        return {name for formula in self.own.values() for name in formulas.names(formula)}

    def filled(self, sizes: Mapping[str, int]) -> "Cost":
        return replace(self, own={key: formulas.filled(value, sizes) for key, value in self.own.items()})

    def largest_batch(self, memory: int, sizes: Mapping[str, int]) -> int | None:
        """None if other sizes are open. A batch that is a number is taken to scale all that a step saves."""
        held, rest, update = (formulas.total(map(self.of, part)) for part in (HELD, PER_BATCH, ["update"]))
        is_named = self.batch in formulas.names(rest)
        is_number = self.batch.isdecimal() and int(self.batch) > 0
        if self.names - sizes.keys() - {self.batch} or not (is_named or is_number):
            return None

        def peak(batch: int) -> int:
            now = {**sizes, self.batch: batch}
            kept, passing, updating = (formulas.filled(part, now).get("", 0) for part in (held, rest, update))
            return kept + max(updating, passing if is_named else passing * batch // int(self.batch))

        fitting, too_many = 0, LARGEST_BATCH
        while too_many - fitting > 1:
            batch = (fitting + too_many) // 2
            fitting, too_many = (batch, too_many) if peak(batch) <= memory else (fitting, batch)
        return fitting


def costs(request: Request, jobs: int = 1, progress: Progress | None = None) -> list[Cost]:
    """Of each model that a script or the call of `request` runs."""
    priced = request.priced()
    parts = priced.parts(costs_of, jobs, progress) if priced.starts.files else []
    return [cost for _, part in parts for cost in part]


def costs_of(solved: Solved) -> list[Cost]:
    own: defaultdict[int, defaultdict[tuple[str, str], dict[str, int]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for model, path, measure, term, times in solved.rows("cost"):
        own[model][path, measure][term] = times
    layers, inputs, omissions = (
        solved.rows(name, sort=True) for name in ("cost_layer", "cost_input", "cost_omission")
    )
    found = {}
    for model, name, file, line, optimizer in solved.rows("cost_model", sort=True):
        given = [row[2:] for row in inputs if row[0] == model]
        found[model] = Cost(
            name,
            file,
            line,
            optimizer,
            tuple(text for text, _ in given),
            given[0][1] if given else "",
            {path: label for number, path, label, *_ in layers if number == model},
            {row[1]: (row[3], row[4]) for row in layers if row[0] == model},
            dict(own[model]),
            tuple(row[1:] for row in omissions if row[0] == model),
        )
    return sorted(found.values(), key=lambda cost: (cost.file, cost.line, cost.name))
