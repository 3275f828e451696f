"""Check what Ramekin infers for a GPT-2 written in TensorFlow.

    python benchmarks/gpt2.py CHECKOUT

CHECKOUT is github.com/ponder-lab/ML at commit 7741f41fc. The exit status is 1 if any claim fails.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import ramekin

FOLDER = "com.ibm.wala.cast.python.test/data/gpt2_vendored"
ENTRY = "probe_forward.py"

# Each of these parameters has these float32 members, and no member without a dtype or a rank.
PARAMETERS = {
    ("DecoderLayer.call", "x"): {"(2, 3, 8)"},
    ("LayerNormalization.call", "x"): {"(2, 3, 8)"},
    ("MultiHeadAttention.split_heads", "x"): {"(2, 3, 8)"},
    ("Conv1d.call", "inputs"): {"(2, 3, 8)", "(2, 3, 16)"},
    ("MultiHeadAttention.merge_heads", "x"): {"(2, 2, 3, 4)"},
    ("MultiHeadAttention.multihead_attention", "q"): {"(2, 2, 3, 4)"},
    ("MultiHeadAttention.multihead_attention", "k"): {"(2, 2, 3, 4)"},
    ("MultiHeadAttention.multihead_attention", "v"): {"(2, 2, 3, 4)"},
}
WEIGHTS = {"(8, 24)", "(8, 8)", "(8, 16)", "(16, 8)"}

Members = set[tuple[str, str]]


def members(table: pd.DataFrame, **columns: object) -> Members:
    for column, value in columns.items():
        table = table[table[column] == value]
    return set(zip(table["dtype"], table["shape"], strict=True))


def float32(shapes: set[str]) -> Members:
    return {("float32", shape) for shape in shapes}


def claims(result: ramekin.Result) -> Iterator[tuple[str, Members, bool]]:
    """Each claim's subject, the members that were inferred for it, and whether it holds."""
    for (function, name), shapes in PARAMETERS.items():
        found = members(result["tensor_param"], function=function, name=name)
        is_typed = all(dtype != "?" and shape != "..." for dtype, shape in found)
        yield f"{name} of {function}", found, is_typed and float32(shapes) <= found

    found = members(result["weight"], name="cov1d_weights")
    yield "the weights cov1d_weights", found, found == float32(WEIGHTS)

    # Importing A.py trains on batches whose sizes vary; their members must not absorb the exact one.
    found = members(result["tensor_var"], file="A.py", line=93, name="hidden_states")
    exact = float32({"(2, 3, 8)"})
    holds = exact < found and all("None" in shape for _, shape in found - exact)
    yield "hidden_states at A.py:93", found, holds

    found = members(result["tensor_param"], function="consume", name="t")
    yield "t of consume", found, found == float32({"(2, 3, 10)"})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    root = parser.parse_args().checkout / FOLDER
    if not (root / ENTRY).is_file():
        parser.error(f"{root / ENTRY} does not exist")
    start = time.process_time()
    result = ramekin.analyze(root, entries=[ENTRY])
    seconds = time.process_time() - start
    outcomes = list(claims(result))
    for subject, found, holds in outcomes:
        listed = " | ".join(f"{dtype} {shape}" for dtype, shape in sorted(found))
        print(f"{'ok' if holds else 'FAILED':6}  {subject}: {listed or 'nothing'}")
    held = sum(holds for _, _, holds in outcomes)
    print(f"{held} of {len(outcomes)} claims hold; the analysis took {seconds:.1f} CPU seconds")
    return 0 if held == len(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
