"""The contracts of functions, put together from their rows."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from ramekin.engine import Row

UNCLEAR = "?"
Member = tuple[str, str]
"""A dtype and a shape, or for what is no tensor, its description and no shape."""


@dataclass
class Contract:
    file: str
    function: str
    variant: str
    values: dict[str, list[Member]] = field(default_factory=lambda: defaultdict(list))
    """The alternatives of each parameter and result, in their order."""
    conditions: list[str] = field(default_factory=list)
    unclear_at: str = ""
    """The first place that may require more."""

    @property
    def parameters(self) -> dict[str, list[Member]]:
        return {name: members for name, members in self.values.items() if name.partition("[")[0] != "return"}

    def result(self, written: Callable[[list[Member]], str]) -> str:
        items = [written(members) for name, members in self.values.items() if name.startswith("return[")]
        whole = [written(self.values["return"])] if "return" in self.values else []
        return " | ".join(whole + [f"({', '.join(items)})"] * bool(items)) or UNCLEAR

    @property
    def requirements(self) -> list[str]:
        """One line, or none."""
        conditions = [*self.conditions, *[f"perhaps more at {self.unclear_at}"] * bool(self.unclear_at)]
        return [f"requires {', '.join(conditions)}"] * bool(conditions)

    @property
    def case(self) -> str:
        return f", with {self.variant}" * bool(self.variant)

    def __str__(self) -> str:
        taken = ", ".join(f"{name}: {_bracketed(members)}" for name, members in self.parameters.items())
        signature = f"{self.function}({taken}) -> {self.result(_bracketed)}{self.case}"
        return "\n  ".join([signature, *self.requirements])


def contracts(rows: Callable[[str], list[Row]]) -> list[Contract]:
    found: dict[Row, Contract] = {}
    for file, function, variant, _, name, dtype, shape in sorted(rows("contract")):
        contract = found.setdefault((file, function, variant), Contract(file, function, variant))
        contract.values[name].append((dtype, shape))
    for file, function, variant, condition, source, line in sorted(rows("requirement"), key=_by_place):
        contract = found[file, function, variant]
        if condition == UNCLEAR:
            contract.unclear_at = contract.unclear_at or f"{source}:{line}"
        elif condition not in contract.conditions:
            contract.conditions.append(condition)
    return list(found.values())


def _by_place(row: Row) -> Row:
    return (*row[4:], *row[:4])


def _bracketed(members: list[Member]) -> str:
    """As `--call` takes tensors."""
    axes = (shape if shape in ("...", "()") else shape[1:-1].rstrip(",") for _, shape in members)
    return " | ".join(
        dtype + f"[{text}]" * bool(text) for (dtype, _), text in zip(members, axes, strict=True)
    )
