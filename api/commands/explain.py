"""`ramekin explain`."""

import argparse
import os
import re
from pathlib import Path
from typing import Any

from ramekin.checks.explanation import explain
from ramekin.checks.places import Atlas, split_cell
from ramekin.commands.options import add_analysis_options, run_analysis
from ramekin.errors import InputError
from ramekin.extract.notebooks import cell_name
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
    result = run_analysis(options)
    # As in the relations, FILE starts from the project; as in the output of `check`, from the working folder.
    name, cell = split_cell(target[1])
    path = next((path for path in (result.root / name, Path(name)) if path.is_file()), None)
    if path is None:
        raise InputError(f"{target[1]}: no such file in {result.root}")
    file, line = Path(os.path.relpath(path, result.root)).as_posix(), int(target[2])
    file = file if cell is None else cell_name(file, cell)
    atlas = Atlas(result.solver, result.root)
    if line > len(atlas.sources.lines(file)):
        raise InputError(f"{target[1]} has no line {line}")
    print("\n".join(map(printable, explain(atlas, file, line, target[3]))))
    return 0
