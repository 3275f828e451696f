"""`ramekin cost`."""

import argparse
import json
import re
from typing import Any

from ramekin.commands.options import add_analysis_options, request_of
from ramekin.errors import InputError
from ramekin.presenting.costs import as_json, as_lines
from ramekin.presenting.progress import ProgressLine
from ramekin.results.costs import costs
from ramekin.wording import printable_lines


def register(commands: Any) -> None:
    parser = commands.add_parser("cost", help="count each model's parameters, FLOPs and memory")
    add_analysis_options(parser)
    parser.add_argument("--set", type=sizes, default={}, metavar="B=8,T=1024", help="numbers for named sizes")
    parser.add_argument("--memory", type=memory, metavar="24GiB", help="say whether a step fits in so much")
    parser.add_argument("--depth", type=int, default=3, metavar="N", help="how deep the tree of layers goes")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def sizes(text: str) -> dict[str, int]:
    found = {name.strip(): int(number) for name, number in (part.split("=") for part in text.split(","))}
    if min(found.values()) < 1:
        raise ValueError(text)
    return found


def memory(text: str) -> int:
    if not (found := re.fullmatch(r"([0-9.]+) *([MGT])(I?)B?", text.strip().upper())):
        raise ValueError(text)
    return int(float(found[1]) * (1024 if found[3] else 1000) ** (2 + "MGT".index(found[2])))


def run(options: argparse.Namespace) -> int:
    with ProgressLine() as progress:
        found = costs(request_of(options), options.jobs, progress)
    if not found:
        raise InputError("no model was seen to run; call one, as with --call 'Net()(float32[B, 784])'")
    known = {name for cost in found for name in cost.names}
    if unknown := sorted(options.set.keys() - known):
        raise InputError(
            f"--set: no size is named {unknown[0]}; the names are: {', '.join(sorted(known)) or 'none'}"
        )
    priced = [
        (
            cost.filled(options.set),
            options.memory,
            options.memory and cost.largest_batch(options.memory, options.set),
        )
        for cost in found
    ]
    if options.json:
        print(json.dumps({"version": 1, "models": [as_json(*one) for one in priced]}, indent=2))
    else:
        pages = (as_lines(cost, options.depth, *rest) for cost, *rest in priced)
        print("\n\n".join(map(printable_lines, pages)))
    return 0
