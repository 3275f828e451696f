"""Changes one size or axis in working PyTorch programs, runs each mutant, and scores the checkers on it.

    mutants.py CHECKOUTS PROGRAMS.jsonl... --python FRAMEWORKS_PYTHON [--pyrefly "COMMAND"]

Each line of NAME.jsonl is {"root", "entry", "argv"}: a script under CHECKOUTS/NAME. docs/measurements.md
has the method and the figures. Ramekin is scored twice: with the scripts, and unaided, without their drivers.
What does not depend on Ramekin is kept in --cache, so a second run is short.
"""

import argparse
import ast
import json
import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import mutation
from mutation import Record, copy_of, forked, mutated

import ramekin
from ramekin.solving.program import load_rules

ANALYSIS_SECONDS = 60


def errors_of(analyses: Callable[[], Iterable[ramekin.Result]]) -> list[Any]:
    """Each checker gives its errors as (file, line, message)."""

    def work() -> list[Any]:
        rows = [row for result in analyses() for row in result.rows("finding")]
        return [(file, line, message) for file, line, severity, _, message in rows if severity == "error"]

    load_rules()
    if (errors := forked(work, ANALYSIS_SECONDS)) is None:
        print("An analysis crashed or ran out of time, and counts as finding nothing.")
    return errors or []


def ramekin_errors(root: Path, program: Record) -> list[Any]:
    return errors_of(lambda: [ramekin.analyze(root, [program["entry"]], program["argv"])])


def unaided_errors(root: Path, files: list[str]) -> list[Any]:
    """With no script: each of the files is analysed alone, as a library would be."""
    return errors_of(lambda: (ramekin.analyze(root / file) for file in files))


def judge_unaided(options: argparse.Namespace, programs: list[Record]) -> None:
    """The driver is what follows the last definition in the script. Its mutants go with it."""
    for program in programs:
        with copy_of(options.checkouts, program) as root:
            source = (script := root / program["entry"]).read_bytes()
            definitions = (node for node in ast.parse(source).body if hasattr(node, "decorator_list"))
            end = max((node.end_lineno for node in definitions), default=0)
            script.write_bytes(b"".join(source.splitlines(keepends=True)[:end]))
            program["mutants"] = [
                mutant
                for mutant in program["mutants"]
                if mutant["file"] != program["entry"] or mutant["line"] <= end
            ]
            files = sorted({mutant["file"] for mutant in program["mutants"]})
            program["unaided"] = unaided_errors(root, files)
            for mutant in program["mutants"]:
                with mutated(root, mutant):
                    said = Counter(unaided_errors(root, [mutant["file"]]))
                    mutant["unaided"] = list(said - Counter(program["unaided"]))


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
            traceback = {tuple(line) for line in real.get("lines", ())}
            on_traceback = traceback & {tuple(error[:2]) for error in said}
            counts["placed"] += bool(on_traceback)
            if lists_failures and (grade in ("missed", "false") or (said and not on_traceback)):
                change = "{file}:{line}:{start} {old} -> {new}".format_map(mutant)
                last_line = real.get("lines", [])[-1:]
                print(grade, program["entry"], change, real["raises"], last_line, said[:1], sep="\t")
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
    parser.add_argument("--each", type=int, default=14, help="mutants of each program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, default=Path("build/mutants"), metavar="DIR")
    parser.add_argument("--show", action="store_true", help="list what Ramekin gets wrong")
    options = parser.parse_args()
    names = "+".join(sorted(listing.stem[:12] for listing in options.programs))
    cache = options.cache / f"{names}-{options.each}-{options.seed}.json"
    if not cache.exists():
        variables = {**os.environ, "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        command = [options.python, "-P", mutation.__file__, options.checkouts, *options.programs]
        flags = [f"--each={options.each}", f"--seed={options.seed}", f"--out={cache}"]
        subprocess.run([*command, *flags], env=variables, check=True)
    programs = json.loads(cache.read_text())
    if options.pyrefly:
        if "pyrefly" not in programs[0]:
            judge(options, programs, "pyrefly", lambda *given: pyrefly_errors(*given, options.pyrefly))
            cache.write_text(json.dumps(programs))
        report(programs, "pyrefly", False)
    judge(options, programs, "ramekin", ramekin_errors)
    report(programs, "ramekin", options.show)
    judge_unaided(options, programs)
    report(programs, "unaided", options.show)


if __name__ == "__main__":
    main()
