"""Makes the mutants for mutants.py, and runs each for real. It needs a Python that has PyTorch.

python -P mutation.py CHECKOUTS PROGRAMS.jsonl... --each N --seed N --out FILE.json
"""

import argparse
import ast
import contextlib
import importlib
import json
import multiprocessing
import os
import random
import resource
import runpy
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SLOWEST_PROGRAM = 2.5
REAL_SECONDS = 10
MEMORY = 8 << 30
NO_SIZES = frozenset({"print", "format", "manual_seed", "seed", "exit", "round"})
AXIS_CALLS = frozenset(
    {"cat", "stack", "size", "squeeze", "unsqueeze", "transpose", "permute", "flatten"}
    | {"softmax", "sum", "mean"}
)


def forked(work: Callable[[], Any], seconds: int) -> Any:
    """What `work` returns in a child process, or None if that dies or uses up its CPU time."""
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def child() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        theirs.send(work())

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    theirs.close()
    try:
        return ours.recv() if ours.poll(20 * seconds) else None
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()


@contextlib.contextmanager
def copy_of(checkouts: Path, program: Record) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        source = checkouts / program["project"] / program["root"]
        for path in source.rglob("*.py"):
            copy = Path(folder, path.relative_to(source))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        yield Path(folder).resolve()


@contextlib.contextmanager
def mutated(root: Path, mutant: Record) -> Iterator[None]:
    path = root / mutant["file"]
    original = path.read_bytes()
    lines = original.splitlines(keepends=True)
    line = lines[mutant["line"] - 1]
    lines[mutant["line"] - 1] = line[: mutant["start"]] + str(mutant["new"]).encode() + line[mutant["end"] :]
    path.write_bytes(b"".join(lines))
    try:
        yield
    finally:
        path.write_bytes(original)


def run_really(root: Path, program: Record, traces: bool = False) -> Record:
    reached: set[tuple[str, int]] = set()

    def trace(frame: Any, *_: object) -> Any:
        if not frame.f_code.co_filename.startswith(f"{root}/"):
            return None
        reached.add((os.path.relpath(frame.f_code.co_filename, root), frame.f_lineno))
        return trace

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    os.chdir(root)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.path.insert(0, str(root))
    sys.argv = [program["entry"], *program["argv"]]
    sys.settrace(trace if traces else None)
    try:
        runpy.run_path(str(root / program["entry"]), run_name="__main__")
    except Exception as error:
        frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        lines = [(str(path.relative_to(root)), line) for path, line in frames if path.is_relative_to(root)]
        return {"raises": f"{type(error).__name__}: {error}"[:200], "lines": lines}
    return {"raises": None, "seconds": time.process_time(), "reached": sorted(reached)}


def literals(
    node: ast.AST, is_used: bool = False, is_axis: bool = False
) -> Iterator[tuple[ast.expr, int, bool]]:
    """The integers among the arguments of calls, in subscripts, and as defaults or assigned values."""
    match node:
        case ast.Constant(int(n)) | ast.UnaryOp(ast.USub(), ast.Constant(int(n))) if not isinstance(n, bool):
            if is_used:
                yield node, n if isinstance(node, ast.Constant) else -n, is_axis
            return
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            is_used, is_axis = name not in NO_SIZES, name in AXIS_CALLS
        case ast.Subscript():
            is_used, is_axis = True, True
        case ast.arguments() | ast.Assign() | ast.AnnAssign():
            is_used, is_axis = True, False
        case ast.Compare() | ast.JoinedStr():
            is_used = False
    for child in ast.iter_child_nodes(node):
        yield from literals(child, is_used, is_axis)


def candidates(root: Path, reached: list[tuple[str, int]], chance: random.Random) -> list[Record]:
    """One mutant for each literal on a line that the program runs, in random order."""
    found = []
    for file in sorted({file for file, _ in reached}):
        for node, old, is_axis in literals(ast.parse((root / file).read_bytes())):
            if (file, node.lineno) in reached:
                choices = [old + 1, old - 1] if is_axis or old < 4 else [old + 1, old * 2, old // 2]
                place = {
                    "file": file,
                    "line": node.lineno,
                    "start": node.col_offset,
                    "end": node.end_col_offset,
                }
                found.append({**place, "old": old, "new": chance.choice(choices)})
    chance.shuffle(found)
    return found


def make_mutants(options: argparse.Namespace) -> list[Record]:
    """Every run is a child of this process, which imports PyTorch once."""
    for name in ("torch", "torch._dynamo", "einops.layers.torch"):
        importlib.import_module(name)
    programs = []
    for listing in options.programs:
        for line in listing.read_text().splitlines():
            given = json.loads(line)
            if given.get("status", "ok") != "ok":
                continue
            program = {"project": listing.stem, **{key: given[key] for key in ("root", "entry", "argv")}}
            with copy_of(options.checkouts, program) as root:
                run = forked(lambda: run_really(root, program, traces=True), REAL_SECONDS)  # noqa: B023
                if not run or run["raises"] or run["seconds"] > SLOWEST_PROGRAM:
                    print(f"left out, as slow or failing: {program['entry']}", flush=True)
                    continue
                chance = random.Random(f"{options.seed} {program['entry']}")
                program["mutants"] = candidates(root, run["reached"], chance)[: options.each]
                for mutant in program["mutants"]:
                    with mutated(root, mutant):
                        mutant["real"] = forked(lambda: run_really(root, program), REAL_SECONDS)  # noqa: B023
            programs.append(program)
    return programs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--each", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_text(json.dumps(make_mutants(options)))


if __name__ == "__main__":
    main()
