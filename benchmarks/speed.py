"""Speed on PyTorch code: CPU time and peak memory of whole processes, with the rules compiled.

python benchmarks/speed.py [--python PYTHON] [--nanogpt CHECKOUT] [--transformers FOLDER] [--only TEXT]

PYTHON has PyTorch, and for the real runs of transformers, that package's dependencies. CHECKOUT is
github.com/karpathy/nanoGPT, and FOLDER holds the package transformers, each with the drivers that
scorers/shapes.py copies there. What lacks its input is skipped. The exit status is 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from usage import Usage, empty_cache, measure

DEEP_MODEL = """\
import torch
from torch import nn

class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.attention = nn.MultiheadAttention(width, 4, batch_first=True)
        self.mlp = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))

    def forward(self, x):
        x = x + self.attention(self.norm(x), x, x)[0]
        return x + self.mlp(x)

model = nn.Sequential(*[Block(64) for _ in range({layers})]).eval()
optimizer = torch.optim.AdamW(model.parameters())
output = model(torch.ones(2, 9, 64))
"""


def analyse(root: Path, entry: str, runs: int) -> Usage:
    command = [sys.executable, "-m", "ramekin", "analyze", str(root), "--entry", entry]
    usages = []
    for _ in range(runs):
        with empty_cache():
            usages.append(measure(command))
    return min(usages)


def can_import(python: Path | None, statement: str, folder: Path | None = None) -> bool:
    return (
        bool(python)
        and not subprocess.run([str(python), "-c", statement], cwd=folder, capture_output=True).returncode
    )


def compare(name: str, ours: float, other: float, unit: str, most: float) -> bool:
    met = ours <= most * other
    verdict = "met" if met else "MISSED"
    print(
        f"{name}: {ours:.2f} {unit} against {other:.2f} {unit}, {ours / other:.2f} times; "
        f"at most {most:g}: {verdict}",
        flush=True,
    )
    return met


def nanogpt(options: argparse.Namespace) -> Iterator[bool]:
    if not options.nanogpt or not can_import(options.python, "import torch"):
        print("nanoGPT: skipped; it needs --nanogpt, and a --python that has PyTorch")
        return
    ours = analyse(options.nanogpt, "driver_train.py", options.runs)
    importing = measure([str(options.python), "-c", "import torch"], options.runs)
    yield compare("nanoGPT, against importing torch", ours.cpu, importing.cpu, "s", 0.5)


def transformers(options: argparse.Namespace) -> Iterator[bool]:
    folder = options.transformers
    drivers = sorted(p for p in folder.glob("driver_*.py") if options.only in p.name) if folder else []
    if not drivers:
        print("transformers: skipped; it needs --transformers, with drivers in that folder")
        return
    runnable = can_import(options.python, "from transformers import PreTrainedModel", folder)
    for driver in drivers:
        ours = analyse(folder, driver.name, options.runs)
        if runnable:
            real = measure([str(options.python), driver.name], options.runs, folder)
            yield compare(f"{driver.name}, against running it", ours.cpu, real.cpu, "s", 1)
        else:
            print(f"{driver.name}: {ours.cpu:.2f} s; real run skipped: --python cannot import it")


def scaling(options: argparse.Namespace) -> Iterator[bool]:
    usages = []
    for layers in (50, 500):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.py").write_text(DEEP_MODEL.format(layers=layers))
            usages.append(analyse(Path(folder), "main.py", options.runs))
    few, many = usages
    yield compare("500 blocks, against 50", many.cpu, few.cpu, "s", 12)
    yield compare("500 blocks, against 50", many.megabytes, few.megabytes, "MB", 12)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--python", type=lambda text: Path(text).absolute())
    parser.add_argument("--nanogpt", type=Path)
    parser.add_argument("--transformers", type=Path)
    parser.add_argument("--only", default="", help="the drivers of transformers whose name has this text")
    parser.add_argument("--runs", type=int, default=3, help="the least of so many runs counts")
    options = parser.parse_args()
    results = [*nanogpt(options), *transformers(options), *scaling(options)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
