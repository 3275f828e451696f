"""`ramekin signatures`."""

import argparse
from typing import Any

from ramekin.checks.places import Atlas
from ramekin.checks.signatures import STYLES, signatures
from ramekin.commands.options import add_analysis_options, request_of
from ramekin.wording import printable


def register(commands: Any) -> None:
    parser = commands.add_parser("signatures", help="print a signature for each function that takes tensors")
    add_analysis_options(parser)
    parser.add_argument(
        "--as", dest="style", choices=STYLES, help="by default, tf if the program uses TensorFlow's tensors"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    result = request_of(options).whole()
    lines = list(signatures(Atlas(result.solver, result.root), options.style))
    print("\n".join(map(printable, lines)) or "# No function was seen to take a tensor.")
    return 0
