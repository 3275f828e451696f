"""`ramekin explain`."""

import argparse
import functools
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.errors import InputError
from ramekin.extract.notebooks import cell_name
from ramekin.presenting.explanation import Account, account_of, explain
from ramekin.presenting.progress import ProgressLine
from ramekin.results.places import Atlas, Sources, split_cell
from ramekin.solving.run import Solved
from ramekin.wording import printable_lines

TARGET = re.compile(r"(.+?):([1-9][0-9]{0,8})(?::([^\W\d][\w.]*))?")


def register(commands: Any) -> None:
    parser = commands.add_parser("explain", help="tell why a value has its shape, or has none")
    add_analysis_options(parser)
    parser.add_argument("target", metavar="FILE:LINE[:NAME]", help="a line, and a variable on it or `return`")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    target = TARGET.fullmatch(options.target)
    if not target:
        raise InputError(f"{options.target!r} is not like model.py:12 or model.py:12:x")
    request = request_of(options)
    root = request.project.root
    # As in the relations, FILE starts from the project; as in the output of `check`, from the working folder.
    name, cell = split_cell(target[1])
    path = next((path for path in (root / name, Path(name)) if path.is_file()), None)
    if path is None:
        raise InputError(f"{target[1]}: no such file in {root}")
    source, line = request.project.relative(path), int(target[2])
    file = source if cell is None else cell_name(source, cell)
    sources = Sources(root)
    if line > len(sources.lines(file)):
        raise InputError(f"{target[1]} has no line {line}")
    # Of the code that no script reaches, only this file's matters.
    own = Path(os.path.normpath(root / source))
    request = replace(request, starts=replace(request.starts, covered=[own] * bool(request.starts.covered)))
    place = f"{sources.shown(file)}:{line}"
    with ProgressLine() as progress:
        parts = request.parts(functools.partial(_look, Path.cwd(), file, line), options.jobs, progress)
    # A made-up call has nothing to add where a script has come.
    scripted = [account for piece, account in parts if piece.scripts and account.is_reached]
    print(printable_lines(explain(scripted or [one for _, one in parts], place, target[3])))
    return 0


def _look(working_folder: Path, file: str, line: int, solved: Solved) -> Account:
    """The paths in the answer depend on the working folder, so the cache has to know it."""
    return account_of(Atlas(solved), file, line)
