"""The options of every command that analyses code."""

import argparse

from ramekin.analysis import Analysis
from ramekin.engine import ENGINES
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
    parser.epilog = "Words after -- are the entries' own command line."


def request_of(options: argparse.Namespace) -> Request:
    return Request.of(
        options.path, options.entry, options.argv, options.rules, options.engine, options.call, options.follow
    )


def run_analysis(options: argparse.Namespace) -> Analysis:
    """All entries in one fixpoint, for commands that read more than the public relations."""
    return request_of(options).whole()
