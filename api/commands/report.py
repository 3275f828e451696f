"""`ramekin report`."""

import argparse
from pathlib import Path
from typing import Any

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.engine.saving import refuse_other_kind, saving
from ramekin.presenting.page import is_page, page
from ramekin.presenting.progress import ProgressLine
from ramekin.results.contents import contents


def register(commands: Any) -> None:
    parser = commands.add_parser("report", help="write the source, annotated with shapes, as one HTML file")
    add_analysis_options(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="the file to write")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    refuse_other_kind(options.out, "a report of Ramekin's", is_page)
    with ProgressLine() as progress:
        text = page(contents(request_of(options), options.jobs, progress))
    with saving(options.out) as file:
        file.write(text.encode(errors="backslashreplace"))
    print(f"Wrote {options.out}.")
    return 0
