"""Ramekin's own rules on a real program: the native engine beside Soufflé, and whether they agree.

python benchmarks/engine_analysis.py PATH [--entry FILE]... [--engine NAME]...

The native time is the whole `ramekin analyze` process with all of its rounds. Soufflé cannot resume, so it is
charged for one round only: it gets the final facts, and solves them once. Translating and compiling the rules
are left out of its time, and shown beside it. The first use of souffle-compiled takes many minutes.
"""

import argparse
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from usage import MEGABYTE, Usage, measure

from engine import HEADER, report
from ramekin.engine.souffle.compiled import compiled_module
from ramekin.engine.souffle.replay import given_facts
from ramekin.engine.souffle.tool import find_souffle
from ramekin.engine.souffle.translation import translate
from ramekin.solving.parts import Request
from ramekin.solving.program import load_rules

LABELS = {"souffle": "Soufflé interpreter", "souffle-compiled": "Soufflé compiled"}


def seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def record(path: str, entries: list[str], file: Path) -> None:
    """Saves the final facts and the native rows, and prints how many rows were derived."""
    native = Request.of(path, entries).whole().solver
    native.run()
    outputs = {name: native.rows(name, sort=True) for name in native.program.outputs}
    file.write_bytes(pickle.dumps((given_facts(native), outputs)))
    print(sum(entry.rows for entry in native.profile()))


def prepare(engine: str) -> None:
    translation = translate(load_rules())
    translation.text([])
    if engine == "souffle-compiled":
        compiled_module(find_souffle(), translation, tuple(translation.ends))


def replay(engine: str, file: Path) -> None:
    """Prints the CPU time and the peak memory of Soufflé, and the number of rows that were compared."""
    facts, outputs = pickle.loads(file.read_bytes())
    prepare(engine)
    solver = load_rules().solver(engine)
    for name, rows in facts.items():
        solver.add(name, rows)
    start = seconds()
    solver.run()
    spent = seconds() - start
    if differing := [name for name, rows in outputs.items() if solver.rows(name, sort=True) != rows]:
        sys.exit(f"{engine} disagrees with the native engine on {', '.join(differing)}")
    who = resource.RUSAGE_CHILDREN if engine == "souffle" else resource.RUSAGE_SELF
    print(spent, resource.getrusage(who).ru_maxrss / MEGABYTE, sum(map(len, outputs.values())))


def compare(path: str, entries: list[str], engines: list[str], file: Path) -> None:
    flags = [path, *(f"--entry={entry}" for entry in entries)]
    native = measure([sys.executable, "-m", "ramekin", "analyze", *flags], runs=3)._replace(output="")
    # Each step has its own process, because a child's peak memory starts from its parent's.
    command = [sys.executable, __file__, *flags, f"--file={file}"]
    workload = f"analysis, {int(subprocess.check_output([*command, '--step=record'])):,} rows"
    print(HEADER)
    report(workload, {"native": native})
    for engine in engines:
        prepared = measure([*command, f"--engine={engine}", "--step=prepare"], runs=1)
        spent, megabytes, rows = measure([*command, f"--engine={engine}", "--step=replay"], 1).output.split()
        usage = Usage(float(spent), float(spent), float(megabytes), "")
        note = f"the same {int(rows):,} rows; prepared in {prepared.cpu:.0f} s, {prepared.megabytes:.0f} MB"
        ratio = native.cpu / usage.cpu
        label = f"{LABELS[engine]} ({note})"
        print(
            f"| {workload} | {label} | {usage.cpu:.2f} | {usage.megabytes:.0f} | {ratio:.3f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path")
    parser.add_argument("--entry", action="append", default=[])
    parser.add_argument("--engine", action="append", choices=LABELS, help="by default, the interpreter")
    parser.add_argument("--compiled", action="store_true", help="both of Soufflé's engines")
    parser.add_argument("--step", choices=("record", "prepare", "replay"), help=argparse.SUPPRESS)
    parser.add_argument("--file", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    engines = list(LABELS) if options.compiled else options.engine or ["souffle"]
    if options.step == "record":
        record(options.path, options.entry, options.file)
    elif options.step == "prepare":
        prepare(engines[0])
    elif options.step == "replay":
        replay(engines[0], options.file)
    elif not shutil.which("souffle"):
        sys.exit("souffle is not on PATH")
    else:
        with tempfile.TemporaryDirectory() as folder:
            compare(options.path, options.entry, engines, Path(folder, "facts.pickle"))


if __name__ == "__main__":
    main()
