"""`ramekin check`."""

import argparse
import sys
from pathlib import Path

from ramekin.checks import baseline
from ramekin.checks.codes import CODES
from ramekin.checks.coverage import coverage
from ramekin.checks.findings import all_findings, unsilenced
from ramekin.checks.formats import FORMATS, Outcome
from ramekin.checks.places import Atlas
from ramekin.checks.text import plural
from ramekin.commands.options import add_analysis_options, run_analysis
from ramekin.config import Config
from ramekin.engine.errors import suggestion
from ramekin.errors import InputError
from ramekin.summary import printable


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("check", help="find shape and dtype bugs")
    add_analysis_options(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to write the findings")
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--baseline", type=Path, metavar="FILE", help="leave out the findings in this file")
    files.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="accept the findings, in this file"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    result = run_analysis(options)
    _check_codes(result.config, has_own_rules=bool(options.rules or result.config.rules))
    atlas = Atlas(result.solver, result.root)
    seen = coverage(atlas)
    if seen.unreadable and not result.solver.size("entry"):
        file, line, reason = seen.unreadable[0]
        raise InputError(printable(f"{atlas.sources.shown(file)}:{line}: {reason}"))
    every = all_findings(atlas)
    found = unsilenced(every, result.config, atlas.sources)
    if options.write_baseline:
        baseline.write(options.write_baseline, found, atlas.sources)
        print(f"Wrote {plural(len(found), 'finding')} to {options.write_baseline}.", file=sys.stderr)
    if accepted := options.write_baseline or options.baseline or result.config.baseline:
        found = baseline.new_findings(accepted, found, atlas.sources)
    print(FORMATS[options.format](Outcome(found, len(every) - len(found), seen, atlas.sources)))
    return int(any(finding.severity == "error" for finding in found))


def _check_codes(config: Config, has_own_rules: bool) -> None:
    """A misspelt code in `select` would turn every check off. The user's rules may bring any code."""
    for code in () if has_own_rules else (*config.select, *config.ignore):
        if code not in CODES:
            raise InputError(f"tool.ramekin: there is no code {code!r}{suggestion(code, CODES)}")
