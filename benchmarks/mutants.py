"""Changes one size or axis in working PyTorch programs, runs each mutant, and scores the checkers on it.

    mutants.py CHECKOUTS PROGRAMS.jsonl... --python FRAMEWORKS_PYTHON [--pyrefly "COMMAND"]

Each line of NAME.jsonl is {"root", "entry", "argv"}: a script under CHECKOUTS/NAME. docs/checks.md has the
method and the figures. What does not depend on Ramekin is kept in --cache, so a second run is short.
"""

import argparse
import ast
import contextlib
import json
import multiprocessing
import os
import random
import resource
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SLOWEST_PROGRAM = 2.5
REAL_SECONDS = 10
ANALYSIS_SECONDS = 60
MEMORY = 8 << 30
NO_SIZES = frozenset({"print", "format", "manual_seed", "seed", "exit", "round"})
AXIS_CALLS = frozenset(
    {
        "cat",
        "stack",
        "size",
        "squeeze",
        "unsqueeze",
        "transpose",
        "permute",
        "flatten",
        "softmax",
        "sum",
        "mean",
    }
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


# ---- Making and running the mutants, in the Python that has PyTorch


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
    import importlib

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


# ---- The checkers. Each gives its errors as (file, line, message).


def ramekin_errors(root: Path, program: Record) -> list[Any]:
    import ramekin
    from ramekin import analysis

    def work() -> list[Any]:
        rows = ramekin.analyze(root, [program["entry"]], program["argv"]).rows("finding")
        return [(file, line, message) for file, line, severity, _, message in rows if severity == "error"]

    analysis.load_rules()
    return forked(work, ANALYSIS_SECONDS) or []


def pyrefly_errors(root: Path, program: Record, command: str) -> list[Any]:
    files = sorted({program["entry"], *(mutant["file"] for mutant in program["mutants"])})
    # Without a configuration, Pyrefly checks very little.
    (root / "pyrefly.toml").write_text('preset = "default"\ncheck-unannotated-defs = true\n')
    words = [*shlex.split(command), "--output-format", "json", *files]
    done = subprocess.run(words, cwd=root, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(done.stderr)
    errors = json.loads(done.stdout)["errors"]
    return [(e["path"], e["line"], e["name"]) for e in errors if e.get("severity", "error") == "error"]


def judge(
    options: argparse.Namespace, programs: list[Record], tool: str, errors: Callable[..., list[Any]]
) -> None:
    """What a checker says of the unchanged program does not count for or against its mutants."""
    for program in programs:
        with copy_of(options.checkouts, program) as root:
            program[tool] = errors(root, program)
            for mutant in program["mutants"]:
                with mutated(root, mutant):
                    mutant[tool] = list(Counter(errors(root, program)) - Counter(program[tool]))


def report(programs: list[Record], tool: str, lists_failures: bool) -> None:
    counts: Counter[str] = Counter()
    for program in programs:
        for mutant in program["mutants"]:
            real, said = mutant["real"], mutant[tool]
            if real is None:
                counts["unfinished"] += 1
                continue
            grade = ("found" if said else "missed") if real["raises"] else "false" if said else "quiet"
            counts[grade] += 1
            on_traceback = {tuple(line) for line in real.get("lines", ())} & {
                tuple(error[:2]) for error in said
            }
            counts["placed"] += bool(on_traceback)
            if lists_failures and (grade in ("missed", "false") or (said and not on_traceback)):
                change = (
                    f"{mutant['file']}:{mutant['line']}:{mutant['start']} {mutant['old']} -> {mutant['new']}"
                )
                print(
                    grade,
                    program["entry"],
                    change,
                    real["raises"],
                    real.get("lines", [])[-1:],
                    said[:1],
                    sep="\t",
                )
    raising, running = counts["found"] + counts["missed"], counts["false"] + counts["quiet"]
    print(
        f"{tool}: found {counts['found']} of {raising} that raise ({counts['found'] / max(raising, 1):.1%}), "
        f"{counts['placed']} on a line of the traceback; "
        f"false errors on {counts['false']} of {running} that run, "
        f"and on {sum(bool(program[tool]) for program in programs)} of {len(programs)} unchanged programs; "
        f"{counts['unfinished']} mutants did not finish"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--python", default=".venv-frameworks/bin/python", help="a Python that has PyTorch")
    parser.add_argument("--pyrefly", metavar="COMMAND", help="how to run `pyrefly check`")
    parser.add_argument("--each", type=int, default=12, help="mutants of each program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, default=Path("build/mutants"), metavar="DIR")
    parser.add_argument("--show", action="store_true", help="list what Ramekin gets wrong")
    parser.add_argument("--make", action="store_true", help="only make and run the mutants, in this Python")
    options = parser.parse_args()
    names = "+".join(sorted(listing.stem[:12] for listing in options.programs))
    cache = options.cache / f"{names}-{options.each}-{options.seed}.json"
    if options.make:
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps(make_mutants(options)))
        return
    if not cache.exists():
        variables = {**os.environ, "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        subprocess.run([options.python, "-P", __file__, *sys.argv[1:], "--make"], env=variables, check=True)
    programs = json.loads(cache.read_text())
    if options.pyrefly:
        if "pyrefly" not in programs[0]:
            judge(options, programs, "pyrefly", lambda *given: pyrefly_errors(*given, options.pyrefly))
            cache.write_text(json.dumps(programs))
        report(programs, "pyrefly", False)
    judge(options, programs, "ramekin", ramekin_errors)
    report(programs, "ramekin", options.show)


if __name__ == "__main__":
    main()
