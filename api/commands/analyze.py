"""`ramekin analyze`."""

import argparse

from ramekin.commands.options import add_analysis_options, run_analysis
from ramekin.summary import summary


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("analyze", help="show the dtype and shape of every tensor")
    add_analysis_options(parser)
    parser.add_argument("--out", metavar="DIR", help="write each relation to DIR/NAME.tsv")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    result = run_analysis(options)
    if options.out:
        result.write(options.out)
    print(summary(result))
    return 0
