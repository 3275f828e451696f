"""The options of every command that analyses code."""

import argparse

from ramekin.engine import ENGINES
from ramekin.engine.cores import core_count
from ramekin.parts import Request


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
    parser.epilog = "Words after -- are the entries' own command line."


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, default=core_count(), metavar="N", help="processes; by default one for each core"
    )


def request_of(options: argparse.Namespace) -> Request:
    return Request.of(
        options.path, options.entry, options.argv, options.rules, options.engine, options.call, options.follow
    )
