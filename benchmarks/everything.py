"""Every figure in the docs, one benchmark after another: `make benchmark`.

python benchmarks/everything.py [--checkouts FOLDER] [--python PYTHON] [--pycg COMMAND] [--pyrefly COMMAND]
    [--only TEXT]

docs/measurements.md says what the folder holds. What lacks its input is skipped, and named.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
TRUTH_SETS = ("fixtures", "keras-numpy", "torch", "libraries", "modern-torch", "jax", "idioms")
MODULES = (
    "pypi+timm-1.0.22:timm/layers",
    "pypi+torchvision-0.28.0:torchvision/models",
    "facebookresearch+segment-anything:segment_anything/modeling",
    "kuangliu+pytorch-cifar:models",
    "thuml+Time-Series-Library:layers",
    "xmu-xiaoma666+External-Attention-pytorch:model",
)


def commands(options: argparse.Namespace) -> Iterator[tuple[str, list[str | Path]]]:
    """Each title with its arguments for Python. A `Path` among them is an input that must exist."""
    checkouts, scorers, truth = options.checkouts, HERE / "scorers", HERE / "truth"
    frameworks = ["--python", options.python]
    for name in TRUTH_SETS:
        sources = HERE / "programs" if name == "idioms" else checkouts
        yield f"shapes: {name}", [scorers / "shapes.py", sources, *sorted((truth / name).glob("*.jsonl"))]
    modern = sorted((truth / "modern-torch").glob("*.jsonl"))
    yield "shapes with no entry", [scorers / "unaided.py", checkouts, *modern]
    yield "bugs", [scorers / "bugs.py", HERE / "programs/bugs"]
    yield "planted faults", [scorers / "planted.py", checkouts, truth / "planted.tsv"]
    yield "contracts", [HERE / "contracts.py", *frameworks, *(f"{checkouts}/{place}" for place in MODULES)]
    yield "costs", [HERE / "costs.py", checkouts, *frameworks]
    yield "generated programs", [HERE / "generated.py"]
    yield "call graphs", [scorers / "calls.py", checkouts / "vitsalis+PyCG/micro-benchmark/snippets"]
    suite = checkouts / "souffle-lang+souffle/tests"
    yield "Soufflé's dialect", [scorers / "dialect.py", suite / "evaluation", suite / "example"]
    yield "pack headers", [scorers / "packs.py", HERE / "headers"]
    yield "GPT-2", [HERE / "gpt2.py", checkouts / "ponder-lab+ML"]
    peer = ["--pyrefly", options.pyrefly] if options.pyrefly else []
    programs = sorted((truth / "torch").glob("*.jsonl"))
    yield "mutants", [HERE / "mutants.py", checkouts, *programs, *frameworks, *peer]
    yield "mutants with no entry", [HERE / "mutants.py", checkouts, *programs, *frameworks, "--unaided"]
    nanogpt, transformers = checkouts / "karpathy+nanoGPT", checkouts / "pypi+transformers-4.57.1"
    yield "speed", [HERE / "speed.py", *frameworks, "--nanogpt", nanogpt, "--transformers", transformers]
    yield (
        "repositories",
        [HERE / "repositories.py", str(checkouts), *(["--pycg", options.pycg] if options.pycg else [])],
    )
    yield "first check", [HERE / "first_check.py", str(checkouts), *frameworks, *peer]
    yield "editor", [HERE / "editor.py", nanogpt, "model.py"]
    yield "engine", [HERE / "engine.py"]
    yield "engine on the analysis", [HERE / "engine_analysis.py", nanogpt, "--entry", "driver_train.py"]
    yield "pack speed", [HERE / "packs.py"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--checkouts", type=Path, default=Path("checkouts"))
    parser.add_argument("--python", type=Path, default=Path(".venv-frameworks/bin/python"))
    parser.add_argument("--pycg", metavar="COMMAND", help="how to run PyCG")
    parser.add_argument("--pyrefly", metavar="COMMAND", help="how to run Pyrefly, as in docs/measurements.md")
    parser.add_argument("--only", default="", help="the benchmarks whose title has this text")
    options = parser.parse_args()
    failed = False
    for title, arguments in commands(options):
        if options.only not in title:
            continue
        print(f"\n== {title}", flush=True)
        if missing := [part for part in arguments if isinstance(part, Path) and not part.exists()]:
            print(f"skipped, since {missing[0]} is missing")
        else:
            failed |= bool(subprocess.run([sys.executable, *arguments], check=False).returncode)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
