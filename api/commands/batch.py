"""`ramekin batch`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from ramekin.batch import Job, read_list, run_batch
from ramekin.commands.options import add_jobs_option
from ramekin.errors import InputError
from ramekin.presenting.progress import ProgressLine
from ramekin.wording import printable


def register(commands: Any) -> None:
    parser = commands.add_parser("batch", help="analyse many projects or packs into Parquet files")
    parser.add_argument("list", type=Path, metavar="LIST", help="a text file with one path a line")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="where results go and are resumed"
    )
    parser.add_argument(
        "--rules", type=Path, action="append", default=[], metavar="FILE.dl", help="rules of your own"
    )
    add_jobs_option(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="use the Dask cluster with this scheduler")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if missing := [path for path in options.rules if not path.is_file()]:
        raise InputError(f"{missing[0]}: no such rule file")
    rules = tuple(path.absolute() for path in options.rules)
    jobs = [Job(project, path, rules) for project, path in read_list(options.list).items()]
    with ProgressLine() as progress:
        earlier, failed = run_batch(jobs, options.out, options.jobs, options.scheduler, progress)
    for outcome in failed:
        print(printable(f"ramekin: {outcome.project}: {outcome.error}"), file=sys.stderr)
    print(f"{len(jobs) - earlier - len(failed)} analysed, {earlier} done before, {len(failed)} failed.")
    return 1 if failed else 0
