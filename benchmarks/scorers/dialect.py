"""Run Soufflé's own test programs through `ramekin datalog` and compare the output relations.

    dialect.py FOLDER... [--command 'souffle'] [--require PERCENT]

Each FOLDER/NAME with NAME.dl, at least one expected .csv and no expected error is a case.
A case is refused (a non-zero exit), slow, wrong (other rows, with exit 0) or right.
"""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path


def rows(path: Path) -> list[bytes] | None:
    return sorted(path.read_bytes().splitlines()) if path.exists() else None


def is_case(folder: Path) -> bool:
    errors = folder / f"{folder.name}.err"
    clean = errors.exists() and b"Error" not in errors.read_bytes()
    return clean and (folder / f"{folder.name}.dl").exists() and any(folder.glob("*.csv"))


def verdict(command: list[str], folder: Path, seconds: float) -> tuple[str, str]:
    facts = folder / "facts" if (folder / "facts").is_dir() else folder
    with tempfile.TemporaryDirectory() as out:
        call = [*command, str(folder / f"{folder.name}.dl"), "-F", str(facts), "-D", out]
        try:
            done = subprocess.run(
                call, cwd=out, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, check=False
            )
        except subprocess.TimeoutExpired:
            return "slow", ""
        if done.returncode:
            return "refused", done.stderr.decode(errors="replace").strip().partition("\n")[0][:160]
        differing = [csv.name for csv in folder.glob("*.csv") if rows(csv) != rows(Path(out, csv.name))]
    return ("wrong", " ".join(differing)) if differing else ("right", "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--command", type=shlex.split, default=[sys.executable, "-m", "ramekin", "datalog"])
    parser.add_argument("--seconds", type=float, default=60, help="time limit for one case")
    parser.add_argument("--require", type=float, default=0, help="exit 1 below this percentage right")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for folder in sorted(
        case for top in options.folders for case in top.resolve().iterdir() if is_case(case)
    ):
        kind, detail = verdict(options.command, folder, options.seconds)
        counts[kind] += 1
        if kind != "right":
            print(f"{kind}\t{folder.parent.name}/{folder.name}\t{detail}", flush=True)
    print(
        f"{counts['right']} of {counts.total()} right; "
        + ", ".join(f"{counts[k]} {k}" for k in ("wrong", "refused", "slow"))
    )
    return 0 if counts and 100 * counts["right"] >= options.require * counts.total() else 1


if __name__ == "__main__":
    sys.exit(main())
