"""`ramekin datalog`: runs a Datalog program, with Soufflé's files and flags."""

import argparse
import shlex
import sys
from pathlib import Path
from typing import Any

from ramekin.engine import DEFAULT_ROW_BUDGET, ENGINES, Solver, load_program
from ramekin.engine.runtime import files
from ramekin.errors import InputError

PROFILED_RULES = 30


def register(commands: Any) -> None:
    parser = commands.add_parser("datalog", help="run a Datalog program written in Soufflé's dialect")
    add = parser.add_argument
    add("programs", nargs="+", type=Path, metavar="PROGRAM.dl")
    add("-F", "--fact-dir", type=Path, default=Path(), metavar="DIR", help="where NAME.facts are read")
    add("-D", "--output-dir", default=".", metavar="DIR", help="where NAME.csv are written; - for the screen")
    add("-I", "--include-dir", action="append", default=[], metavar="DIR", help="where includes are found")
    add("-M", "--macro", action="append", default=[], metavar="'NAME=VALUE ...'", help="define macros")
    add("-j", "--jobs", metavar="N", help="accepted for Soufflé's sake; solving uses one thread")
    add("-w", "--no-warn", action="store_true", help="accepted for Soufflé's sake")
    add("--engine", choices=ENGINES, default="native")
    add("--row-budget", type=int, default=DEFAULT_ROW_BUDGET, metavar="N", help="stop after N derived rows")
    add("--explain", action="append", default=[], metavar="ATOM", help='show why, say, path(1, "b") holds')
    add("--profile", action="store_true", help="list time and rows by rule on standard error")
    add("--reference", action="store_true", help="print the relations' doc comments as Markdown; do not run")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    try:
        macros = [macro for group in options.macro for macro in shlex.split(group, posix=False)]
    except ValueError as error:
        raise InputError(f"cannot read --macro: {error}") from None
    program = load_program(options.programs, options.include_dir, macros)
    if options.reference:
        from ramekin.engine.reference import reference

        print(reference(program.relations.values()), end="")
        return 0
    solver = program.solver(options.engine, options.row_budget, options.profile)
    folder = None if options.output_dir == "-" else Path(options.output_dir)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    files.read_inputs(solver, options.fact_dir)
    shown = [name for name, relation in program.relations.items() if relation.directives.keys() - {"input"}]
    try:
        solver.run(shown)
    finally:
        # A profile is most wanted when the run was stopped.
        if options.profile:
            _print_profile(solver)
    files.write_outputs(solver, folder)
    for atom in options.explain:
        from ramekin.engine.front.query import parse_atom

        for line in solver.why(*parse_atom(atom)).lines():
            print(line)
    return 0


def _print_profile(solver: Solver) -> None:
    entries = solver.profile()
    print(f"{'seconds':>9} {'rows':>12} {'runs':>12}  rule", file=sys.stderr)
    for rule, seconds, rows, runs in entries[:PROFILED_RULES]:
        print(
            f"{seconds:9.3f} {rows:12,} {runs:12,}  {rule.file}:{rule.line} {rule.relation}", file=sys.stderr
        )
    if rest := entries[PROFILED_RULES:]:
        seconds, rows, runs = (sum(column) for column in zip(*(entry[1:] for entry in rest), strict=True))
        print(f"{seconds:9.3f} {rows:12,} {runs:12,}  {len(rest):,} other rules", file=sys.stderr)
