"""`ramekin analyze`."""

import argparse
from typing import Any

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.presenting.progress import ProgressLine
from ramekin.presenting.summary import summary
from ramekin.results.relations import analysis_of


def register(commands: Any) -> None:
    parser = commands.add_parser("analyze", help="show the dtype and shape of every tensor")
    add_analysis_options(parser)
    parser.add_argument("--out", metavar="DIR", help="write each relation to DIR/NAME.tsv")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    with ProgressLine() as progress:
        result = analysis_of(request_of(options), options.jobs, progress)
    if options.out:
        result.write(options.out)
    print(summary(result))
    return 0
