"""`ramekin signatures`."""

import argparse
from typing import Any

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.presenting.progress import ProgressLine
from ramekin.presenting.signatures import STYLES, signatures
from ramekin.results.functions import functions_of
from ramekin.results.places import Sources
from ramekin.wording import printable_lines


def register(commands: Any) -> None:
    parser = commands.add_parser("signatures", help="print a signature for each function that takes tensors")
    add_analysis_options(parser)
    parser.add_argument(
        "--as", dest="style", choices=STYLES, help="by default, tf if the program uses TensorFlow's tensors"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    request = request_of(options)
    with ProgressLine() as progress:
        parts = [part for _, part in request.parts(functions_of, options.jobs, progress)]
    lines = list(signatures(parts, Sources(request.project.root), options.style))
    print(printable_lines(lines) or "# No function was seen to take a tensor.")
    return 0
