"""Score inferred dtypes and shapes against what real runs observed.

    shapes.py CHECKOUTS TRUTH.jsonl... [--only TEXT] [--every N] [--show wrong,missed]

The programs of NAME.jsonl are read from CHECKOUTS/NAME, into which any drivers are copied first.
A slot is a parameter, a returned value or an assigned name at which a run saw a tensor. Its grade:

    exact   the members are the observed values and no others; an axis is open only if it varied
    typed   every observed value is covered, and every member has a dtype and a rank
    vague   covered, but some member lacks a dtype or a rank
    missed  no member at all
    wrong   there are members, and an observed value fits none of them

`spurious` counts slots with a member that nothing observed backs; such a slot is never exact. After
an incomplete run, a member needs only a dtype and a rank that were observed.
`phantom` counts parameters said to hold a tensor that only ever held a plain Python value.
`alarms` counts programs that ran to their end and yet got a finding of severity "error".
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import product

DRIVERS = Path(__file__).parents[1] / "programs" / "drivers"
GRADES = ("exact", "typed", "vague", "missed", "wrong")
Axis = int | str | None
Member = tuple[str, tuple[Axis, ...] | None]  # dtype or "?", axes or None for an unknown rank


def parse_shape(text: str) -> tuple[Axis, ...] | None:
    if text == "...":
        return None
    axes = [axis.strip() for axis in text[1:-1].split(",")]
    return tuple(int(axis) if axis.isdigit() else axis for axis in axes if axis)


def covers(member: Member, value: Member) -> bool:
    (dtype, axes), (seen_dtype, seen) = member, value
    if dtype not in ("?", seen_dtype):
        return False
    if axes is None or seen is None:
        return axes is None
    if "..." in axes:  # any number of axes between the known ones
        at = axes.index("...")
        axes = (*axes[:at], *("?",) * (len(seen) - len(axes) + 1), *axes[at + 1 :])
    # A symbolic tensor's None says nothing about the size, so any axis agrees with it.
    pairs = zip(axes, seen, strict=False)
    return len(axes) == len(seen) and all(isinstance(a, str) or s in (a, None) for a, s in pairs)


def is_backed(member: Member, values: list[Member], complete: bool) -> bool:
    dtype, axes = member
    loose = member if complete or axes is None else (dtype, tuple(a if a == "..." else "?" for a in axes))
    return any(covers(loose, value) for value in values)


def is_tight(member: Member, values: list[Member], complete: bool) -> bool:
    """Something observed backs this member, and each of its open axes really varied."""
    axes = member[1] or ()
    backing = [value[1] or () for value in values if covers(member, value)]
    if not backing:
        return is_backed(member, values, complete) and all(isinstance(axis, int) for axis in axes)
    sizes = [{shape[i] for shape in backing} for i in range(len(axes))]
    return all(
        isinstance(a, int) or (a != "?" and (len(s) > 1 or None in s))
        for a, s in zip(axes, sizes, strict=True)
    )


def grade(members: set[Member], values: list[Member], complete: bool) -> str:
    if not members:
        return "missed"
    if not all(any(covers(member, value) for member in members) for value in values):
        return "wrong"
    if any(dtype == "?" or axes is None or "..." in axes for dtype, axes in members):
        return "vague"
    return "exact" if all(is_tight(member, values, complete) for member in members) else "typed"


def inferred(rows: product.Rows) -> dict[tuple[str, ...], set[Member]]:
    slots: dict[tuple[str, ...], set[Member]] = defaultdict(set)
    for kind, where in (("param", "function"), ("return", "function"), ("var", "line")):
        for row in rows[f"tensor_{kind}"]:
            name = "" if kind == "return" else row["name"]
            slots[kind, row["file"], str(row[where]), name].add((row["dtype"], parse_shape(row["shape"])))
    return slots


def score_case(checkout: Path, case: dict[str, Any], seconds: float, show: set[str]) -> Counter[str]:
    counts: Counter[str] = Counter(programs=1)
    label = f"{case['root']}/{case['entry']}"

    def note(kind: str, detail: object) -> None:
        counts[kind] += 1
        if kind in show:
            print(f"{kind}\t{label}\t{detail}")

    relations = ["tensor_param", "tensor_return", "tensor_var", "finding"]
    try:
        rows = product.analyze(checkout / case["root"], case["entry"], relations, seconds, argv=case["argv"])
    except product.Failed as failure:
        note("failed", failure)
        rows = defaultdict(list)
    slots = inferred(rows)
    for seen in case["tensors"]:
        members = slots.get(tuple(seen["slot"]), set())
        values: list[Member] = [(dtype, tuple(shape)) for dtype, shape in seen["values"]]
        complete = case["status"] == "ok" and not seen.get("more")
        detail = f"{seen['slot']} observed {values} inferred {members}"
        note(grade(members, values, complete), detail)
        if not all(is_backed(member, values, complete) for member in members):
            note("spurious", detail)
    if case["status"] == "ok":
        for slot in case["plain"]:
            if tuple(slot) in slots:
                note("phantom", slot)
        if errors := [row for row in rows["finding"] if row["severity"] == "error"]:
            note("alarms", errors[0])
    return counts


def figures(counts: Counter[str]) -> dict[str, float]:
    slots = max(1, sum(counts[name] for name in GRADES))
    share = {name: 100 * counts[name] / slots for name in (*GRADES, "spurious", "phantom")}
    share["typed"] += share["exact"]  # an exact slot is typed too
    return share | {name: 100 * counts[name] / max(1, counts["programs"]) for name in ("alarms", "failed")}


def summary(name: str, counts: Counter[str]) -> str:
    shares = "  ".join(f"{key} {value:.1f}%" for key, value in figures(counts).items())
    return f"{name}: {counts['programs']} programs, {sum(counts[g] for g in GRADES)} slots  {shares}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("truth", type=Path, nargs="+")
    parser.add_argument("--only", default="", help="programs whose path contains this text")
    parser.add_argument("--every", type=int, default=1, help="every Nth program")
    parser.add_argument("--show", default="", help="list these grades, or spurious, phantom, alarms, failed")
    parser.add_argument("--seconds", type=float, default=120, help="time limit for one program")
    parser.add_argument("--require", default="", help="exit 1 unless, say, 'exact>=90,wrong<=0.5'")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for truth in options.truth:
        checkout = options.checkouts / truth.stem
        if not product.is_present(checkout):
            continue
        if (drivers := DRIVERS / truth.stem).is_dir():
            shutil.copytree(drivers, checkout, dirs_exist_ok=True)
        cases = [json.loads(line) for line in truth.read_text().splitlines()]
        chosen = [case for case in cases if options.only in f"{case['root']}/{case['entry']}"]
        counts: Counter[str] = Counter()
        start = time.monotonic()
        for case in chosen[:: options.every]:
            counts += score_case(checkout, case, options.seconds, set(options.show.split(",")))
        print(f"{summary(truth.stem, counts)}  {time.monotonic() - start:.0f} s", flush=True)
        total += counts
    if not total:
        return 0
    print(summary("all", total))
    share = figures(total)
    bounds = [term.partition(">=" if ">=" in term else "<=") for term in options.require.split(",") if term]
    held = all(share[k] >= float(v) if op == ">=" else share[k] <= float(v) for k, op, v in bounds)
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
