"""`ramekin check`."""

import argparse
import contextlib
import functools
import sys
from pathlib import Path
from typing import Any, NamedTuple

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.engine.errors import suggestion
from ramekin.errors import InputError
from ramekin.presenting.formats import FORMATS, Outcome
from ramekin.presenting.progress import ProgressLine
from ramekin.reading.config import Config
from ramekin.results import baseline
from ramekin.results.codes import CODES
from ramekin.results.coverage import Tally, coverage, tally
from ramekin.results.findings import Finding, builtin_findings, gathered, unsilenced
from ramekin.results.places import Atlas, Sources
from ramekin.results.relations import MergedAnalysis, Tables, public_tables
from ramekin.solving import deadline
from ramekin.solving.run import Solved
from ramekin.wording import plural, printable


def register(commands: Any) -> None:
    parser = commands.add_parser("check", help="find shape and dtype bugs")
    add_analysis_options(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to write the findings")
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--baseline", type=Path, metavar="FILE", help="leave out the findings in this file")
    files.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="accept the findings, in this file"
    )
    parser.add_argument(
        "--min-checked",
        type=percentage,
        metavar="PERCENT",
        help="fail if fewer of the operations were checked",
    )
    parser.set_defaults(run=run)


def percentage(text: str) -> float:
    if not 0 <= (share := float(text.removesuffix("%"))) <= 100:
        raise ValueError(text)
    return share


def run(options: argparse.Namespace) -> int:
    request = request_of(options)
    _check_codes(request.project.config, has_own_rules=bool(request.rules))
    if options.write_baseline:
        baseline.refuse_other_file(options.write_baseline)
    with ProgressLine() as progress:
        pieces = request.parts(functools.partial(_inspect, bool(request.rules)), options.jobs, progress)
    parts = [part for _, part in pieces]
    config, sources = request.project.config, Sources(request.project.root)
    seen = coverage([part.tally for part in parts])
    if seen.unreadable and not any(part.has_source for part in parts):
        file, line, reason = seen.unreadable[0]
        raise InputError(printable(f"{sources.shown(file)}:{line}: {reason}"))
    merged = MergedAnalysis(request, [(one, part.tables) for one, part in pieces]) if request.rules else None
    every = gathered([part.findings for part in parts], merged.solved if merged else None, sources)
    found = unsilenced(every, config, sources)
    if options.write_baseline and deadline.has_passed(request.until):
        raise InputError(f"{options.write_baseline} is left as it was, since the analysis was stopped early")
    if options.write_baseline:
        baseline.write(options.write_baseline, found, sources)
        print(f"Wrote {plural(len(found), 'finding')} to {options.write_baseline}.", file=sys.stderr)
    if accepted := options.write_baseline or options.baseline or config.baseline:
        found = baseline.new_findings(accepted, found, sources)
    least = config.min_checked if options.min_checked is None else options.min_checked
    # The status holds even if the reader stops early, as `head` does.
    with contextlib.suppress(BrokenPipeError):
        print(FORMATS[options.format](Outcome(found, len(every) - len(found), seen, least, sources)))
    return int(seen.share < least or any(finding.severity == "error" for finding in found))


def _check_codes(config: Config, has_own_rules: bool) -> None:
    """A misspelt code in `select` would turn every check off. The user's rules may bring any code."""
    for code in () if has_own_rules else (*config.select, *config.ignore):
        if code not in CODES:
            raise InputError(f"tool.ramekin: there is no code {code!r}{suggestion(code, CODES)}")


class _Inspection(NamedTuple):
    findings: list[Finding]
    tally: Tally
    has_source: bool
    tables: Tables


def _inspect(keeps_tables: bool, solved: Solved) -> _Inspection:
    atlas = Atlas(solved)
    tables = public_tables(solved) if keeps_tables else {}
    return _Inspection(builtin_findings(atlas), tally(atlas), bool(atlas.rows("read_file")), tables)
