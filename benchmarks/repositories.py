"""Whole repositories with no entry: CPU time and peak memory, each as a whole process with warm caches.

python benchmarks/repositories.py CHECKOUTS [NAME]... [--pycg "COMMAND"]

CHECKOUTS holds each package as `pip install --no-deps --target pypi+NAME[-VERSION]` leaves it. The name
"scaling" compares a generated project with one ten times its size.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from engine import Usage, measure

PACKAGES = ("jinja2", "rich", "timm", "transformers")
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


def analyse(path: Path, runs: int = 1) -> tuple[Usage, str]:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "ramekin", "analyze", str(path), "--out", out]
        usage = measure(command, runs=runs)
        counts = {
            name: len(Path(out, f"{name}.tsv").read_bytes().splitlines()) - 1
            for name in ("call_edge", "weight")
        }
        coarse = "; coarser contexts" * (b"fell back" in Path(out, "gap.tsv").read_bytes())
    return usage, f"{counts['call_edge']:,} calls, {counts['weight']:,} weights{coarse}"


def peer(command: list[str], package: Path) -> str:
    files = [str(path) for path in sorted(package.rglob("*.py"))]
    limit = ["timeout", str(PEER_SECONDS)] if shutil.which("timeout") else []
    try:
        return f"{measure([*limit, *command, '--package', str(package), *files], runs=1).seconds:.1f} s"
    except (subprocess.CalledProcessError, SystemExit):
        return f"failed, or not done in {PEER_SECONDS} s"


def scaling() -> None:
    seconds = []
    for total in (150, 1500):
        with tempfile.TemporaryDirectory() as folder:
            for n in range(total):
                Path(folder, f"block{n}.py").write_text(MODULE.format(n=n))
            usage, found = analyse(Path(folder))
        seconds.append(usage.seconds)
        print(f"{total} generated modules: {usage.seconds:.1f} s, {usage.megabytes:,.0f} MB; {found}")
    print(f"ten times the code takes {seconds[1] / seconds[0]:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("names", nargs="*", default=[*PACKAGES, "scaling"])
    parser.add_argument("--pycg", type=shlex.split, help="the command that runs PyCG")
    options = parser.parse_args()
    for name in options.names:
        package = next(options.checkouts.glob(f"pypi+{name}*/{name}"), None)
        if name == "scaling":
            scaling()
        elif package is None:
            print(f"{name}: skipped, since it is not in {options.checkouts}")
        else:
            usage, found = analyse(package)
            print(f"{name}: {usage.seconds:.1f} s, {usage.megabytes:,.0f} MB; {found}", flush=True)
            if name in CALL_GRAPHS:
                print(f"  PyCG: {peer(options.pycg, package) if options.pycg else 'skipped without --pycg'}")


if __name__ == "__main__":
    main()
