"""Run `ramekin check .` on whole repositories, as a new user would: no entry, hint, setting or driver.

    planted.py CHECKOUTS PLANTED.tsv [--only TEXT] [--clean] [--require PERCENT] [--cpu SECONDS]

Each repository is checked as it is, and then once for each fault of PLANTED.tsv (name, file, line, old,
new). A fault is found if it brings an error that the unchanged repository does not get. The unchanged
repositories are taken to work, so an error there is a false alarm. No run has cached facts.
"""

from __future__ import annotations

import argparse
import csv
import resource
import sys
from collections import defaultdict
from pathlib import Path

import product


def cpu_used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def plant(root: Path, fault: dict[str, str]) -> None:
    path, index = root / fault["file"], int(fault["line"]) - 1
    lines = path.read_bytes().decode().split("\n")
    if fault["old"] not in lines[index]:
        sys.exit(f"{fault['name']}: {fault['file']}:{fault['line']} is not as expected; check the commit")
    lines[index] = lines[index].replace(fault["old"], fault["new"], 1)
    path.write_bytes("\n".join(lines).encode())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("planted", type=Path)
    parser.add_argument("--only", default="", help="repositories whose name contains this text")
    parser.add_argument("--clean", action="store_true", help="only the unchanged repositories")
    parser.add_argument("--seconds", type=float, default=90, help="time limit for one run, by the clock")
    parser.add_argument("--require", type=float, default=0, help="exit 1 below this percentage found")
    parser.add_argument("--cpu", type=float, default=1e9, help="exit 1 if a repository takes longer")
    options = parser.parse_args()
    faults = defaultdict(list)
    with options.planted.open() as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            if options.only in row["name"]:
                faults[row["name"]].append(row)
    found = tried = alarms = failed = 0
    times = []
    present = {name: rows for name, rows in faults.items() if product.is_present(options.checkouts / name)}
    for name, rows in present.items():
        rows = [] if options.clean else rows
        tried += len(rows)
        with product.without_drivers(options.checkouts / name) as root:
            start = cpu_used()
            try:
                report = product.check(root, options.seconds)
            except product.Failed as failure:
                print(f"failed\t{name}\t{failure}", flush=True)
                failed += 1
                continue
            times.append(cpu_used() - start)
        known, coverage = product.errors(report), report["coverage"]
        alarms += bool(known)
        reached = coverage["checked"] + coverage["unchecked"]
        checked = f"{coverage['checked']} of {reached} operations checked"
        print(f"clean\t{name}\t{times[-1]:.1f} CPU s, {checked}, errors {sorted(known)}", flush=True)
        for fault in rows:
            with product.without_drivers(options.checkouts / name) as root:
                plant(root, fault)
                try:
                    new = product.errors(product.check(root, options.seconds)) - known
                except product.Failed:
                    new = set()
            found += bool(new)
            place = f"{fault['file']}:{fault['line']}"
            print(f"{'found' if new else 'missed'}\t{name}\t{place}\t{sorted(new)[:2]}", flush=True)
    times.sort()
    speed = f"CPU median {times[len(times) // 2]:.1f} s, most {times[-1]:.1f} s" if times else "no times"
    verdicts = f"of {len(present)} repositories {alarms} with a false error, {failed} failed"
    print(f"found {found} of {tried} faults; {verdicts}; {speed}")
    held = not alarms and not failed and max(times, default=0) <= options.cpu
    return 0 if held and 100 * found >= options.require * tried else 1


if __name__ == "__main__":
    sys.exit(main())
