"""Ramekin's own rules on a real program: the native engine beside Soufflé, and whether they agree.

python benchmarks/engine_analysis.py PATH [--entry FILE]... [--compiled]

The native time is the whole `ramekin analyze` process with all of its rounds. Soufflé cannot resume, so it is
charged for one round only: it gets the facts of the last round, and solves them once.
"""

import argparse
import resource
import sys

from engine import HEADER, MEGABYTE, Usage, measure, report

import ramekin
from ramekin.engine import Solver


def replay(native: Solver, engine: str) -> Usage:
    program = native.program
    solver = program.solver(engine)
    for name, relation in program.relations.items():
        if relation.is_input:
            solver.add(name, native.rows(name))
    who = resource.RUSAGE_CHILDREN if engine == "souffle" else resource.RUSAGE_SELF
    before = resource.getrusage(who)
    solver.run()
    after = resource.getrusage(who)
    if differing := [name for name in program.outputs if solver.rows(name, True) != native.rows(name, True)]:
        sys.exit(f"{engine} disagrees with the native engine on {', '.join(differing)}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Usage(seconds, after.ru_maxrss / MEGABYTE, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path")
    parser.add_argument("--entry", action="append", default=[])
    parser.add_argument(
        "--compiled", action="store_true", help="also compile the rules, which takes very long"
    )
    options = parser.parse_args()
    command = [
        sys.executable,
        "-m",
        "ramekin",
        "analyze",
        options.path,
        *(f"--entry={e}" for e in options.entry),
    ]
    usages = {"native": measure(command, runs=3)._replace(output="")}
    native = ramekin.analyze(options.path, options.entry).solver
    usages["Soufflé interpreter"] = replay(native, "souffle")
    if options.compiled:
        native.program.solver("souffle-compiled").run()
        usages["Soufflé compiled"] = replay(native, "souffle-compiled")
    print(HEADER)
    report(f"analysis, {sum(entry.rows for entry in native.profile()):,} rows", usages)


if __name__ == "__main__":
    main()
