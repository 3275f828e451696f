"""Score findings on pairs of programs that differ by one shape or dtype fault.

    bugs.py PAIRS [--require PERCENT]

PAIRS/NAME holds buggy.py, fixed.py and case.json, whose "lines" are the frames of the real
traceback. A fault is found when buggy.py gets an error on one of those lines (for a silent fault,
any finding there). fixed.py must get no error, and for a silent fault no finding at all.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

import product


def flagged(folder: Path, entry: str, silent: bool) -> set[tuple[str, int]]:
    rows = product.analyze(folder, entry, ["finding"], 60, argv=[])["finding"]
    return {(row["file"], int(row["line"])) for row in rows if silent or row["severity"] == "error"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--require", type=float, default=0, help="exit 1 below this percentage found")
    options = parser.parse_args()
    cases = sorted(options.pairs.glob("*/case.json"))
    found = alarms = 0
    for path in cases:
        case, name = json.loads(path.read_text()), path.parent.name
        try:
            in_buggy, in_fixed = (flagged(path.parent, f, case["silent"]) for f in ("buggy.py", "fixed.py"))
        except product.Failed as failure:
            print(f"failed\t{name}\t{failure}")
            continue
        if in_fixed:
            alarms += 1
            print(f"alarm\t{name}\t{sorted(in_fixed)}")
        if in_buggy & {(file, line) for file, line in case["lines"]}:
            found += 1
        else:
            print(f"missed\t{name}\t{case['kind']}; flagged {sorted(in_buggy)}")
    print(f"found {found} of {len(cases)} faults; {alarms} false alarms")
    return 0 if cases and not alarms and 100 * found >= options.require * len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
