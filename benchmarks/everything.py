"""Every figure in the docs: `make benchmark`.

python benchmarks/everything.py [--checkouts FOLDER] [--python PYTHON] [--pycg COMMAND] [--pyrefly COMMAND]
    [--only TEXT]

docs/measurements.md says what the folder holds. What lacks its input is skipped, and named.
"""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ramekin.engine.cores import core_count

HERE = Path(__file__).parent
SCORERS, TRUTH = HERE / "scorers", HERE / "truth"
TRUTH_SETS = ("fixtures", "keras-numpy", "torch", "libraries", "modern-torch", "jax", "idioms")
MODULES = (
    "pypi+timm-1.0.22:timm/layers",
    "pypi+torchvision-0.28.0:torchvision/models",
    "facebookresearch+segment-anything:segment_anything/modeling",
    "kuangliu+pytorch-cifar:models",
    "thuml+Time-Series-Library:layers",
    "xmu-xiaoma666+External-Attention-pytorch:model",
)

Benchmark = tuple[str, list[str | Path]]
"""A title, and the arguments for Python. A `Path` among them is an input that must exist."""


def observed(name: str) -> list[Path]:
    return sorted((TRUTH / name).glob("*.jsonl"))


def peer(name: str, command: str | None) -> list[str]:
    return [f"--{name}", command] if command else []


def first_scores(options: argparse.Namespace) -> Iterator[Benchmark]:
    """Scoring the shapes also puts the drivers into the checkouts, where later benchmarks need them."""
    checkouts = options.checkouts
    for name in TRUTH_SETS:
        sources = HERE / "programs" if name == "idioms" else checkouts
        yield f"shapes: {name}", [SCORERS / "shapes.py", sources, *observed(name)]
    yield "bugs", [SCORERS / "bugs.py", HERE / "programs/bugs"]
    yield "call graphs", [SCORERS / "calls.py", checkouts / "vitsalis+PyCG/micro-benchmark/snippets"]
    suite = checkouts / "souffle-lang+souffle/tests"
    yield "Soufflé's dialect", [SCORERS / "dialect.py", suite / "evaluation", suite / "example"]
    yield "pack headers", [SCORERS / "packs.py", HERE / "headers"]
    yield "generated programs", [HERE / "generated.py"]


def later_scores(options: argparse.Namespace) -> Iterator[Benchmark]:
    checkouts, frameworks = options.checkouts, ["--python", options.python]
    mutants = [HERE / "mutants.py", checkouts, *observed("torch"), *frameworks]
    yield "mutants", [*mutants, *peer("pyrefly", options.pyrefly)]
    yield "planted faults", [SCORERS / "planted.py", checkouts, TRUTH / "planted.tsv"]
    yield "contracts", [HERE / "contracts.py", *frameworks, *(f"{checkouts}/{place}" for place in MODULES)]
    yield "costs", [HERE / "costs.py", checkouts, *frameworks]
    yield "shapes with no entry", [SCORERS / "unaided.py", checkouts, *observed("modern-torch")]
    yield "GPT-2", [HERE / "gpt2.py", checkouts / "ponder-lab+ML"]


def timings(options: argparse.Namespace) -> Iterator[Benchmark]:
    checkouts, frameworks = options.checkouts, ["--python", options.python]
    nanogpt, transformers = checkouts / "karpathy+nanoGPT", checkouts / "pypi+transformers-4.57.1"
    pyrefly = peer("pyrefly", options.pyrefly)
    yield "first check", [HERE / "first_check.py", str(checkouts), *frameworks, *pyrefly]
    yield "speed", [HERE / "speed.py", *frameworks, "--nanogpt", nanogpt, "--transformers", transformers]
    yield "editor", [HERE / "editor.py", nanogpt, "model.py"]
    yield "repositories", [HERE / "repositories.py", str(checkouts), *peer("pycg", options.pycg)]
    yield "pack speed", [HERE / "packs.py"]
    yield "engine", [HERE / "engine.py"]
    if shutil.which("souffle"):
        vit = checkouts / "lucidrains+vit-pytorch/vit_pytorch"
        yield "engine on the analysis", [HERE / "engine_analysis.py", vit, "--entry", "vit_1d.py"]
    else:
        print("\n== engine on the analysis\nskipped, since souffle is not on PATH")


def run(benchmark: Benchmark) -> int:
    """Prints all of the output at once, so that neighbours do not mix theirs. Gives the exit status."""
    title, arguments = benchmark
    if missing := [part for part in arguments if isinstance(part, Path) and not part.exists()]:
        print(f"\n== {title}\nskipped, since {missing[0]} is missing", flush=True)
        return 0
    began = time.monotonic()
    command = [sys.executable, *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    outcome = f"{time.monotonic() - began:.0f} s, exit status {done.returncode}"
    print(f"\n== {title} ({outcome})\n{done.stdout}", end="", flush=True)
    return done.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--checkouts", type=Path, default=Path("checkouts"))
    parser.add_argument("--python", type=Path, default=Path(".venv-frameworks/bin/python"))
    parser.add_argument("--pycg", metavar="COMMAND", help="how to run PyCG")
    parser.add_argument("--pyrefly", metavar="COMMAND", help="how to run Pyrefly, as in docs/measurements.md")
    parser.add_argument("--only", default="", help="the benchmarks whose title has this text")
    options = parser.parse_args()
    statuses: list[int] = []
    # Scores do not depend on what else runs, but times do.
    for stage, at_once in ((first_scores, core_count()), (later_scores, core_count()), (timings, 1)):
        with ThreadPoolExecutor(at_once) as pool:
            statuses += pool.map(run, [chosen for chosen in stage(options) if options.only in chosen[0]])
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main())
