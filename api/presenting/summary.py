"""What `ramekin analyze` shows on the screen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ramekin.results.contracts import Contract, Member, contracts
from ramekin.results.relations import fully_known
from ramekin.results.result import Result
from ramekin.wording import plural, printable_lines

SHOWN_GAPS = 5
SHOWN_MEMBERS = 4
SHOWN_VARIABLES = 200
NUMBERS = re.compile(r"\((?:\d+|None|, ?)*\)")
Slots = dict[str, list[Member]]


def summary(result: Result) -> str:
    return printable_lines([*_files(result), _coverage(result), *_gaps(result)])


def _files(result: Result) -> Iterator[str]:
    """Those with contracts come first."""
    stated: dict[str, dict[str, list[Contract]]] = defaultdict(lambda: defaultdict(list))
    for contract in contracts(result.solver.rows):
        stated[contract.file][contract.function].append(contract)
    seen: dict[str, dict[str, Slots]] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for file, function, name, dtype, shape in result.solver.rows("tensor_param", sort=True):
        seen[file][function][name].append((dtype, shape))
    for file, function, dtype, shape in result.solver.rows("tensor_return", sort=True):
        seen[file][function]["->"].append((dtype, shape))
    top = [row for row in result.solver.rows("tensor_var", sort=True) if row[1] == "<module>"]
    is_crowded = len(top) > SHOWN_VARIABLES and len({row[0] for row in top}) > 1
    for file, function, line, name, dtype, shape in () if is_crowded else top:
        seen[file][function][f"{name} (line {line})"].append((dtype, shape))
    for file in sorted({*stated, *seen}, key=lambda file: (file not in stated, file)):
        yield file
        for function in sorted({*stated[file], *seen[file]}):
            yield from _function(function, stated[file][function], seen[file][function])
        yield ""
    if is_crowded:
        yield "The scripts' variables are too many to list; name one script, or see `ramekin report`."


def _function(name: str, stated: list[Contract], seen: Slots) -> Iterator[str]:
    numbers = {slot: [one for one in members if NUMBERS.fullmatch(one[1])] for slot, members in seen.items()}
    if not stated or (seen and numbers == seen and stated[0].unclear_at):
        yield from _block(name, {slot: _members(members) for slot, members in seen.items()})
        return
    for contract in stated:
        slots = {parameter: _members(members) for parameter, members in contract.parameters.items()}
        slots["->"] = contract.result(_members)
        yield from _block(name + contract.case, slots, contract.requirements)
    # Beside a contract, only the project's own numbers are news.
    known = {member for contract in stated for members in contract.values.values() for member in members}
    if any(member not in known for members in numbers.values() for member in members):
        shown = {slot: _members(members) for slot, members in numbers.items() if members}
        yield from _block(f"{name}, as the project calls it", shown)


def _block(title: str, slots: dict[str, str], notes: Sequence[str] = ()) -> Iterator[str]:
    yield f"  {title}"
    width = max(map(len, slots))
    yield from (f"    {name:<{width}}  {text}" for name, text in slots.items())
    yield from (f"    {note}" for note in notes)


def _members(members: list[Member]) -> str:
    if folded := _one_shape(members):
        return folded
    shown = [f"{dtype} {shape}".rstrip() for dtype, shape in members[:SHOWN_MEMBERS]]
    return " | ".join(shown + [f"and {len(members) - SHOWN_MEMBERS} more"] * (len(members) > SHOWN_MEMBERS))


def _one_shape(members: list[Member]) -> str | None:
    """Alternatives that differ in one number, as one shape with a name for it."""
    if len({dtype for dtype, _ in members}) > 1 or not all(NUMBERS.fullmatch(shape) for _, shape in members):
        return None
    shapes = [re.findall(r"\w+", shape) for _, shape in members]
    varying = [axis for axis, sizes in enumerate(zip(*shapes, strict=False)) if len(set(sizes)) > 1]
    if len(varying) != 1 or len(set(map(len, shapes))) > 1:
        return None
    sizes = sorted((shape[varying[0]] for shape in shapes), key=lambda size: (len(size), size), reverse=True)
    axes = ["n" if axis in varying else size for axis, size in enumerate(shapes[0])]
    return f"{members[0][0]} ({', '.join(axes)}{',' * (len(axes) == 1)}), n = {' | '.join(sizes)}"


def _coverage(result: Result) -> str:
    slots = fully_known(result)
    if not slots:
        return "No tensors were found."
    return f"{sum(slots.values())} of {len(slots)} tensors are fully known."


def _gaps(result: Result) -> Iterator[str]:
    gaps = result.solver.rows("gap", sort=True)
    # A file that was not read at all matters most; then the causes that recur.
    repeats = Counter((cause, detail) for _, _, cause, detail in gaps)
    first = {(cause, detail): f"{file}:{line}" for file, line, cause, detail in reversed(gaps)}
    unreadable = [
        f"  {file}:{line}  {cause}: {detail}" for file, line, cause, detail in gaps if cause == "unreadable"
    ]
    others = [(gap, times) for gap, times in repeats.most_common() if gap[0] != "unreadable"]
    if gaps:
        yield f"{plural(len(gaps), 'gap')}, where knowledge was lost:"
    yield from unreadable
    for (cause, detail), times in others[:SHOWN_GAPS]:
        yield f"  {first[cause, detail]}  {cause}: {detail}" + f" ({times} places)" * (times > 1)
    if len(others) > SHOWN_GAPS:
        yield "  The relation `gap` has them all; see --out."
