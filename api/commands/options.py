"""The options of every command that analyses code."""

import argparse

from ramekin.engine import ENGINES
from ramekin.engine.cores import core_count
from ramekin.solving.parts import Request


def add_analysis_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a project's folder, or one file")
    parser.add_argument("--entry", action="append", default=[], metavar="FILE", help="a script to start from")
    parser.add_argument("--rules", action="append", default=[], metavar="FILE.dl", help="rules of your own")
    parser.add_argument(
        "--call", metavar="EXPRESSION", help="start from this, as in 'Net()(float32[B, 784])'"
    )
    parser.add_argument(
        "--follow", action="append", default=[], metavar="PACKAGE", help="read this installed package too"
    )
    parser.add_argument("--engine", choices=ENGINES, default="native", help="the Datalog solver")
    add_jobs_option(parser)
    parser.add_argument(
        "--time-limit", type=seconds, metavar="SECONDS", help="after this long, end with what is known"
    )
    parser.epilog = "Words after -- are the entries' own command line."
    parser.set_defaults(is_analysis=True)


def seconds(text: str) -> float:
    if not (number := float(text.removesuffix("s"))) > 0:
        raise ValueError(text)
    return number


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, default=core_count(), metavar="N", help="processes; by default one for each core"
    )


def request_of(options: argparse.Namespace) -> Request:
    starts = options.entry, options.argv, options.rules, options.engine, options.call, options.follow
    return Request.of(options.path, *starts, options.time_limit)
