"""`ramekin lsp`."""

import argparse
from typing import Any

from ramekin.errors import require


def register(commands: Any) -> None:
    parser = commands.add_parser("lsp", help="serve an editor on standard input and output")
    # Some editors pass this to every server.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    require("pygls", "lsp")
    from ramekin.editor.server import server

    server.start_io()
    return 0
