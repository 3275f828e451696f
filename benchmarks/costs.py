"""Compare `ramekin cost` with PyTorch's own counters, on one training step of real models on the CPU.

python benchmarks/costs.py CHECKOUTS [--python PYTHON_WITH_TORCH] [--only TEXT]
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent
TOLERANCES = {"parameters": 0, "forward": 0.01, "backward": 0.01, "saved": 0.05, "peak": 0.1}


def estimated(root: Path, file: str, call: str) -> dict[str, object]:
    command = [
        sys.executable,
        "-m",
        "ramekin",
        "cost",
        root,
        "--entry",
        root / file,
        "--call",
        call,
        "--json",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        return {"not_counted": [done.stderr.strip()]}
    model = json.loads(done.stdout)["models"][0]
    return {
        **model["total"],
        "peak": model["peak"],
        "not_counted": sorted({one["reason"] for one in model["not_counted"]}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--python", default=".venv-frameworks/bin/python")
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    met: Counter[str] = Counter()
    command = [options.python, HERE / "cost_runs.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as real:
        assert real.stdin and real.stdout
        for line in (HERE / "truth" / "costs.tsv").read_text().splitlines()[1:]:
            folder, file, model, inputs = line.split("\t")
            root = options.checkouts / folder
            if options.only not in line:
                continue
            if not root.is_dir():
                print(f"skipped {model}, since {root} is missing")
                continue
            print(json.dumps([str(root), file, model, inputs]), file=real.stdin, flush=True)
            ours = estimated(root, file, f"{model}({inputs})")
            theirs = json.loads(real.stdout.readline())
            ratios = {key: size / theirs[key] for key in TOLERANCES if isinstance(size := ours.get(key), int)}
            met.update(
                ["models", *(key for key, ratio in ratios.items() if abs(ratio - 1) <= TOLERANCES[key])]
            )
            print(
                f"{model[:44]:44}",
                *(f"{key} {ratio:.3f}" for key, ratio in ratios.items()),
                ours["not_counted"] or "",
                flush=True,
            )
    print(
        f"Of {met['models']} models:",
        ", ".join(f"{key} within {limit:.0%} in {met[key]}" for key, limit in TOLERANCES.items()),
    )


if __name__ == "__main__":
    main()
