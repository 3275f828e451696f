"""Score the shapes that `ramekin analyze .` gives a repository when the drivers are taken away.

    unaided.py CHECKOUTS TRUTH.jsonl... [--show vague,wrong] [--require PERCENT]

The drivers chose their own sizes, so sizes are not compared. A slot at which a run saw a tensor is

    named   if each observed rank fits a member, and no member has an axis `?`. Leading or inner
            `...` is fine beside at least one axis; an axis may be a number, a name, a formula or None
    vague   if it has members, but one is only `...` or has a `?`
    missed  if it has none
    other   if its members are all definite and an observed rank fits none. The repository's own
            scripts may use the code otherwise than the driver did, so read these before you judge
"""

from __future__ import annotations

import argparse
import csv
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import product
from shapes import Member, inferred

GRADES = ("named", "vague", "missed", "other")


def fits(axes: tuple[object, ...], rank: int) -> bool:
    return rank >= len(axes) - 1 if "..." in axes else rank == len(axes)


def grade(members: set[Member], ranks: set[int]) -> str:
    if not members:
        return "missed"
    shapes = [axes for _, axes in members if axes is not None and "?" not in axes]
    if len(shapes) < len(members):
        return "vague"
    return "named" if all(any(fits(axes, rank) for axes in shapes) for rank in ranks) else "other"


def relations(checkout: Path, seconds: float) -> product.Rows:
    with product.without_drivers(checkout) as root, tempfile.TemporaryDirectory() as out:
        product.command(root, seconds, "analyze", ".", "--out", out)
        return {
            name: list(csv.DictReader(Path(out, f"{name}.tsv").read_text().splitlines(), delimiter="\t"))
            for name in ("tensor_param", "tensor_return", "tensor_var")
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("truth", type=Path, nargs="+")
    parser.add_argument("--show", default="", help="list the slots of these grades")
    parser.add_argument("--seconds", type=float, default=120, help="time limit for one repository")
    parser.add_argument("--require", type=float, default=0, help="exit 1 below this percentage named")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for truth in options.truth:
        if not product.is_present(options.checkouts / truth.stem):
            continue
        ranks: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for case in map(json.loads, truth.read_text().splitlines()):
            for seen in case["tensors"]:
                kind, file, where, name = seen["slot"]
                if not Path(file).name.startswith("driver_"):
                    slot = (kind, Path(case["root"], file).as_posix(), where, name)
                    ranks[slot] |= {len(shape) for _, shape in seen["values"]}
        try:
            slots = inferred(relations(options.checkouts / truth.stem, options.seconds))
        except product.Failed as failure:
            print(f"failed\t{truth.stem}\t{failure}")
            slots = {}
        counts: Counter[str] = Counter()
        for slot, observed in ranks.items():
            counts[name := grade(slots.get(slot, set()), observed)] += 1
            if name in options.show.split(","):
                print(f"{name}\t{truth.stem}\t{slot} ranks {observed} inferred {slots.get(slot)}")
        print(summary(truth.stem, counts), flush=True)
        total += counts
    print(summary("all", total))
    return 0 if 100 * total["named"] >= options.require * total.total() else 1


def summary(name: str, counts: Counter[str]) -> str:
    shares = "  ".join(f"{key} {100 * counts[key] / max(1, counts.total()):.1f}%" for key in GRADES)
    return f"{name}: {counts.total()} slots  {shares}"


if __name__ == "__main__":
    sys.exit(main())
