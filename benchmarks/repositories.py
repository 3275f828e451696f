"""Whole repositories with no entry: time by the clock, CPU time, and the peak memory of all processes.

python benchmarks/repositories.py CHECKOUTS [NAME]... [--pycg "COMMAND"] [--first-only]

CHECKOUTS holds each package as `pip install --no-deps --target pypi+NAME[-VERSION]` leaves it. The name
"scaling" compares a generated project with one ten times its size. The rules are compiled beforehand. The
first run has to do all the work, and the second finds its results cached. Any other package can be named;
transformers is no default, since it takes most of an hour.
"""

import argparse
import csv
import shlex
import sys
import tempfile
from pathlib import Path

from usage import Usage, empty_cache, measure

PACKAGES = ("jinja2", "rich", "timm")
CALL_GRAPHS = ("jinja2", "rich")
PEER_SECONDS = 300
MODULE = """\
from torch import nn

class Block{n}(nn.Module):
    def __init__(self, width={n} + 8):
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(width, width) for _ in range(3)])
        self.norm = nn.LayerNorm(width)

    def forward(self, x):
        for layer in self.layers:
            x = x + layer(self.norm(x)).relu()
        return x
"""


def analyse(name: str, path: Path, runs: int) -> list[Usage]:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "ramekin", "analyze", str(path), "--out", out]
        usages = [measure(command) for _ in range(runs)]
        calls, weights, gaps, findings = (rows(out, n) for n in ("call_edge", "weight", "gap", "finding"))
    known = sum("?" not in row["shape"] and row["shape"] != "..." for row in weights)
    cut = len({row["file"] for row in gaps if row["cause"] == "budget"})
    lost = sum(row["cause"] == "unreadable" for row in gaps)
    print(f"{name}: {'; again '.join(map(str, usages))}")
    print(f"  {len(calls):,} calls, {len(weights):,} weights, of which {known:,} have a known shape")
    for row in findings:
        print(f"  {row['file']}:{row['line']}: {row['severity']}: {row['message']}")
    print(f"  {cut} files were cut short somewhere, {lost} files were not analysed", flush=True)
    return usages


def rows(folder: str, relation: str) -> list[dict[str, str]]:
    with Path(folder, f"{relation}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def compare(command: list[str], package: Path, ours: list[Usage]) -> None:
    files = [str(path) for path in sorted(package.rglob("*.py"))]
    try:
        peer = measure([*command, "--package", str(package.parent), *files], limit=PEER_SECONDS)
    except TimeoutError:
        print(f"  PyCG: not done in {PEER_SECONDS} s")
        return
    ratios = (
        f"{own.clock / peer.clock:.2f} of its time, {own.cpu / peer.cpu:.2f} of its CPU" for own in ours
    )
    print(f"  PyCG: {peer}; Ramekin takes {'; again '.join(ratios)}")


def scaling() -> None:
    seconds = []
    for total in (150, 1500):
        with tempfile.TemporaryDirectory() as folder:
            for n in range(total):
                Path(folder, f"block{n}.py").write_text(MODULE.format(n=n))
            seconds.append(analyse(f"{total} generated modules", Path(folder), 1)[0].cpu)
    print(f"ten times the code takes {seconds[1] / seconds[0]:.1f} times the CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("names", nargs="*", default=[*PACKAGES, "scaling"])
    parser.add_argument("--pycg", type=shlex.split, help="the command that runs PyCG")
    parser.add_argument("--first-only", action="store_true", help="leave out the second run")
    options = parser.parse_args()
    with empty_cache():
        for name in options.names:
            package = next(options.checkouts.glob(f"pypi+{name}*/{name}"), None)
            if name == "scaling":
                scaling()
            elif package is None:
                print(f"{name}: skipped, since it is not in {options.checkouts}")
            else:
                usages = analyse(name, package, 1 if options.first_only else 2)
                if name in CALL_GRAPHS and options.pycg:
                    compare(options.pycg, package, usages)
                elif name in CALL_GRAPHS:
                    print("  PyCG: skipped without --pycg")


if __name__ == "__main__":
    main()
