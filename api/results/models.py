"""Each model as a tree of its layers."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from ramekin.engine import Row, Solver
from ramekin.results.values import elements

RELATIONS = ("layer_node", "layer_name", "layer_tensor", "layer_parameter")


@dataclass
class Layer:
    cls: str
    name: str = ""
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    own_sizes: dict[int, int | None] = field(default_factory=dict)
    children: list["Layer"] = field(default_factory=list)

    @property
    def parameters(self) -> int | None:
        """How many numbers it and the layers that it calls learn, if every shape is known."""
        sizes = [*self.own_sizes.values(), *(child.parameters for child in self.children)]
        return None if None in sizes else sum(filter(None, sizes))


def models(solver: Solver) -> list[Layer]:
    """A layer that several others call stands under the first, so that it is counted once."""
    solver.run(RELATIONS)
    nodes, names, tensors, parameters = (solver.rows(relation, sort=True) for relation in RELATIONS)
    layers = {number: Layer(cls) for number, cls, _ in nodes}
    for number, name in reversed(names):
        layers[number].name = name
    for number, side, text in tensors:
        (layers[number].inputs if side == "in" else layers[number].outputs).append(text)
    for number, key, shape in parameters:
        if number in layers:
            own, size = layers[number].own_sizes, _size(shape)
            own[key] = size if own.get(key, size) == size else None
    below: dict[int, list[int]] = defaultdict(list)
    for number, _, parent in nodes:
        below[parent].append(number)
    top, placed = Layer(""), set()
    waiting = [(top, -1)]
    while waiting:
        layer, number = waiting.pop(0)
        for child in below[number]:
            if child not in placed:
                placed.add(child)
                layer.children.append(layers[child])
                waiting.append((layers[child], child))
    return [layer for layer in top.children if layer.children or layer.own_sizes]


def _size(shape: Row) -> int | None:
    if shape[0] != "Axes":
        return None
    axes = elements(shape[1])
    return math.prod(axis[1] for axis in axes) if all(axis[0] == "Int" for axis in axes) else None
