"""Score `call_edge` on call-graph benchmarks in PyCG's format.

    calls.py SNIPPETS [--require CASES]

Each folder under SNIPPETS with a main.py and a callgraph.json is a case. Only edges between the
case's own modules are compared: tools spell built-ins in their own ways.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

import product

Edge = tuple[str, str]


def own_edges(folder: Path, edges: set[Edge]) -> set[Edge]:
    own = {path.stem for path in folder.iterdir() if path.is_dir() or path.suffix == ".py"}
    return {edge for edge in edges if all(end.partition(".")[0] in own for end in edge)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("snippets", type=Path)
    parser.add_argument("--require", type=int, default=0, help="exit 1 below this many exact cases")
    options = parser.parse_args()
    cases = [p for p in sorted(options.snippets.rglob("callgraph.json")) if p.with_name("main.py").exists()]
    exact = 0
    for path in cases:
        folder, graph = path.parent, json.loads(path.read_text())
        expected = own_edges(folder, {(caller, callee) for caller in graph for callee in graph[caller]})
        try:
            rows = product.analyze(folder, "main.py", ["call_edge"], 60)["call_edge"]
        except product.Failed as failure:
            print(f"{folder.relative_to(options.snippets)}\t{failure}")
            continue
        got = own_edges(folder, {(row["caller"], row["callee"]) for row in rows})
        exact += got == expected
        if got != expected:
            print(f"{folder.relative_to(options.snippets)}\tmissing {expected - got}\textra {got - expected}")
    print(f"{exact} of {len(cases)} call graphs exact")
    return 0 if cases and exact >= options.require else 1


if __name__ == "__main__":
    sys.exit(main())
