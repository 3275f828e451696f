"""The `ramekin` command. Exit status: 0 fine, 1 errors found, 2 unusable input."""

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ramekin import __version__
from ramekin.engine import DatalogError
from ramekin.errors import InputError
from ramekin.solving.deadline import catching_interrupt

COMMANDS = ("analyze", "check", "explain", "signatures", "cost", "report", "lsp", "batch", "datalog", "pack")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # What follows `--` is the analysed program's own command line.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = _parser(arguments[0] if arguments else "").parse_args(arguments[:end])
    options.argv = arguments[end + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    status = 0
    try:
        with catching_interrupt() if "is_analysis" in options else contextlib.nullcontext():
            status = options.run(options)
            # The language server closes it when it is told to exit.
            if not sys.stdout.closed:
                sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, DatalogError, OSError) as error:
        print(f"ramekin: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ramekin", description="Static dtypes and shapes for ML code.")
    parser.add_argument("--version", action="version", version=f"ramekin {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # Importing only the chosen command keeps start-up short.
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        importlib.import_module(f"ramekin.commands.{name}").register(commands)
    return parser
