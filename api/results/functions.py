"""What the parameters and results of each function that was called may hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ramekin.results.places import Atlas
from ramekin.results.values import Value, is_tensor
from ramekin.solving.run import Solved


@dataclass(frozen=True)
class Slot:
    name: str
    kind: str
    members: list[Value]
    """Tensors with their shape as text, None, or "Other", a description, and whether it is an empty tuple."""
    is_passed: bool = True
    has_default: bool = False


@dataclass(frozen=True)
class Function:
    file: str
    line: int
    name: str
    is_method: bool
    slots: list[Slot]
    result: Slot
    is_contract: bool = False

    @property
    def parameters(self) -> list[Slot]:
        return self.slots[self.is_method :]


def functions_of(solved: Solved, relation: str = "slot_member") -> list[Function]:
    """Those that were called. With the relation `contract_member`, those that have contracts."""
    atlas = Atlas(solved)
    members: dict[tuple[str, str], set[Value]] = defaultdict(set)
    for code, name, value in atlas.rows(relation):
        members[code, name].add(_outline(atlas, value))
    passed, methods = set(atlas.rows("given_argument")), {code for (code,) in atlas.rows("has_receiver")}
    declared: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for code, name, index, kind, _ in atlas.solver.rows("parameter"):
        declared[code].append((index, name, kind))
    defaults = {(code, name) for code, name, _ in atlas.solver.rows("parameter_default")}

    def slot(code: str, name: str, kind: str) -> Slot:
        return Slot(name, kind, list(members[code, name]), (code, name) in passed, (code, name) in defaults)

    called, found = {code for code, _ in members}, []
    general = (
        called if relation == "contract_member" else {code for (code,) in atlas.rows("goes_by_contract")}
    )
    for code, _, file, line, name, _ in atlas.solver.rows("definition"):
        if code in called and not name.endswith(">"):
            slots = [slot(code, parameter, kind) for _, parameter, kind in sorted(declared[code])]
            is_method = code in methods and bool(slots) and slots[0].kind != "surplus"
            found.append(
                Function(file, line, name, is_method, slots, slot(code, "return", ""), code in general)
            )
    return found


def _outline(atlas: Atlas, value: Value) -> Value:
    if is_tensor(value):
        return (*value[:4], atlas.description(value).partition(" ")[2])
    if value[0] == "None":
        return value
    return "Other", atlas.description(value), value[0] == "Tuple" and value[1][0] == 0


def joined_functions(functions: Iterable[Function]) -> Iterator[Function]:
    """Several parts may call one function, and a file that is both a script and a module has each twice."""
    twins: dict[tuple[str, int, str], list[Function]] = defaultdict(list)
    for function in functions:
        twins[function.file, function.line, function.name].append(function)

    def joined(slots: Sequence[Slot]) -> Slot:
        members = [value for slot in slots for value in slot.members]
        return replace(slots[0], members=members, is_passed=any(slot.is_passed for slot in slots))

    for place, every in sorted(twins.items()):
        same = [function for function in every if function.is_contract][:1] or every
        parameters = list(map(joined, zip(*(function.slots for function in same), strict=False)))
        is_method = any(function.is_method for function in same)
        yield Function(
            *place, is_method, parameters, joined([function.result for function in same]), same[0].is_contract
        )
