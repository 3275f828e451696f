"""What `ramekin analyze` shows on the screen."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ramekin.results.result import Result
from ramekin.results.slots import known_slots
from ramekin.wording import plural, printable

SHOWN_GAPS = 5
SHOWN_MEMBERS = 4
Member = tuple[str, str]


def summary(result: Result) -> str:
    return "\n".join(printable(line) for line in (*_signatures(result), _coverage(result), *_gaps(result)))


def _signatures(result: Result) -> Iterator[str]:
    functions: dict[str, dict[str, dict[str, list[Member]]]] = defaultdict(lambda: defaultdict(dict))
    for file, function, name, dtype, shape in result.solver.rows("tensor_param", sort=True):
        functions[file][function].setdefault(name, []).append((dtype, shape))
    for file, function, dtype, shape in result.solver.rows("tensor_return", sort=True):
        functions[file][function].setdefault("->", []).append((dtype, shape))
    for file, function, line, name, dtype, shape in result.solver.rows("tensor_var", sort=True):
        if function == "<module>":
            functions[file][function].setdefault(f"{name} (line {line})", []).append((dtype, shape))
    for file in sorted(functions):
        yield file
        for function, slots in sorted(functions[file].items()):
            yield f"  {function}"
            width = max(map(len, slots))
            yield from (f"    {name:<{width}}  {_members(members)}" for name, members in slots.items())
        yield ""


def _members(members: list[Member]) -> str:
    shown = [f"{dtype} {shape}" for dtype, shape in members[:SHOWN_MEMBERS]]
    return " | ".join(shown + [f"and {len(members) - SHOWN_MEMBERS} more"] * (len(members) > SHOWN_MEMBERS))


def _coverage(result: Result) -> str:
    slots = known_slots(result)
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
