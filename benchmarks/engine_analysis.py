"""Ramekin's own rules on a real program: the native engine beside Soufflé, and whether they agree.

python benchmarks/engine_analysis.py PATH [--entry FILE]... [--compiled] [--used-rules]

The native time is the whole `ramekin analyze` process with all of its rounds. Soufflé cannot resume, so it is
charged for one round only: it gets the facts of the last round, and solves them once. Most of its
time goes into asking every rule for new rows in every iteration; --used-rules spares it the rules that
derived nothing in the native run.
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

import ramekin
from engine import HEADER, MEGABYTE, Usage, measure, report, with_directives
from ramekin.engine import Program, Solver, load_program
from ramekin.engine.souffle.translation import Translation


def used_rules(native: Solver, path: Path) -> Program:
    used = {(entry.rule.file, entry.rule.line, entry.rule.column) for entry in native.profile() if entry.rows}
    translation = Translation(native.program)
    translation.clauses = [c for c in translation.clauses if c.passage.place(c.head.offset)[:3] in used]
    path.write_text(with_directives(translation.rules, native.program), encoding="utf-8")
    return load_program([path])


def replay(native: Solver, program: Program, engine: str) -> Usage:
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
    parser.add_argument("--used-rules", action="store_true")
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
    workload = f"analysis, {sum(entry.rows for entry in native.profile()):,} rows"
    with tempfile.TemporaryDirectory() as folder:
        program = used_rules(native, Path(folder, "used.dl")) if options.used_rules else native.program
        usages["Soufflé interpreter"] = replay(native, program, "souffle")
        print(HEADER)
        report(workload, usages)
        if options.compiled:
            program.solver("souffle-compiled").run()
            usage = replay(native, program, "souffle-compiled")
            report(workload, {"native": usages["native"], "Soufflé compiled": usage})


if __name__ == "__main__":
    main()
