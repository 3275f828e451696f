"""`ramekin explain`."""

import argparse
import os
import re
from pathlib import Path
from typing import Any

from ramekin.checks.explanation import explain
from ramekin.checks.places import Atlas, split_cell
from ramekin.commands.options import add_analysis_options, request_of
from ramekin.errors import InputError
from ramekin.extract.notebooks import cell_name
from ramekin.progress import ProgressLine
from ramekin.wording import printable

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
    source, line = Path(os.path.relpath(path, root)).as_posix(), int(target[2])
    file = source if cell is None else cell_name(source, cell)
    with ProgressLine("scripts") as progress:
        result = request.reaching(Path(os.path.normpath(root / source)), options.jobs, progress).whole()
    atlas = Atlas(result.solver, root)
    if line > len(atlas.sources.lines(file)):
        raise InputError(f"{target[1]} has no line {line}")
    print("\n".join(map(printable, explain(atlas, file, line, target[3]))))
    return 0
