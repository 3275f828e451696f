"""Whether contracts are true: draws sizes that meet each one's requirements, and runs the real module.

python benchmarks/contracts.py --python FRAMEWORKS_PYTHON FOLDER:PATH... [--draws N] [--show]

FOLDER goes on the import path, and PATH, below it, is analysed with no entry. Unlike Ramekin, this imports
and runs that code, on PyTorch's meta device. A contract takes part if it is that of a `forward`, has no
unclear requirement, and its constructor takes numbers. It disagrees if a result has another dtype or shape,
or if the call raises. The exit status is 1 if one does.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import ramekin
from ramekin.results.contracts import contracts

RUNNER = Path(__file__).with_name("contract_runs.py")


def claims(folder: Path, path: str) -> Iterator[dict[str, object]]:
    target = folder / path
    root = target if target.is_dir() else target.parent
    for contract in contracts(ramekin.analyze(target, jobs=2).rows):
        cls, _, method = contract.function.rpartition(".")
        if method == "forward" and cls.isidentifier() and not contract.unclear_at and not contract.variant:
            module = (root / contract.file).relative_to(folder).with_suffix("").as_posix().replace("/", ".")
            yield {
                "module": module.removesuffix(".__init__"),
                "cls": cls,
                "values": contract.values,
                "conditions": contract.conditions,
                "text": str(contract),
            }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("places", nargs="+", metavar="FOLDER:PATH")
    parser.add_argument("--python", required=True, help="a Python that can import the code")
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--show", action="store_true", help="also say why a contract was left out")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for place in options.places:
        folder, _, path = place.rpartition(":")
        if not Path(folder, path).exists():
            print(f"{place}: skipped, since it is missing")
            continue
        request = json.dumps([folder, options.draws, list(claims(Path(folder), path))])
        done = subprocess.run(
            [options.python, "-P", RUNNER], input=request, text=True, stdout=subprocess.PIPE, check=True
        )
        for verdict, text, detail in json.loads(done.stdout.splitlines()[-1]):
            counts[verdict] += 1
            if verdict == "disagree" or (options.show and verdict != "agree"):
                print(f"{verdict}: {text}\n  {detail}", flush=True)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in ("agree", "disagree", "left out")))
    return int(bool(counts["disagree"]) or not counts["agree"])


if __name__ == "__main__":
    sys.exit(main())
