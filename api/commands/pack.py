"""`ramekin pack`: describe a model pack, judge it, compare two, or count a folder of them."""

import argparse
import contextlib
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ramekin.engine import ENGINES
from ramekin.errors import InputError
from ramekin.npu.difference import difference
from ramekin.npu.discovery import find_packs
from ramekin.npu.summary import Json, findings
from ramekin.packs import read_pack
from ramekin.presenting.packs import CENSUS_COLUMNS, census_lines, difference_lines, finding_lines, info_lines
from ramekin.wording import printable, printable_lines


def register(commands: Any) -> None:
    parser = commands.add_parser("pack", help="describe or judge a model pack, from its headers alone")
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    pack_help = "a folder, or one checkpoint, container or index"

    info = actions.add_parser("info", help="size, geometry, roles and weight slots")
    info.add_argument("path", metavar="PATH", help=pack_help)
    info.add_argument("--tensors", action="store_true", help="list every tensor and slot")
    info.add_argument("--context", type=int, metavar="TOKENS", help="size the KV cache for so many tokens")
    info.set_defaults(run=_info)

    check = actions.add_parser("check", help="findings only; exits 1 if any is an error")
    check.add_argument("path", metavar="PATH", help=pack_help)
    check.add_argument("--code", metavar="SOURCE", help="compare the weights that this Python code creates")
    check.add_argument(
        "--call", metavar="EXPRESSION", help="how the code's model is built: 'GPT(GPTConfig())'"
    )
    check.set_defaults(run=_check)

    diff = actions.add_parser("diff", help="what differs in names, shapes, dtypes and geometry")
    diff.add_argument("paths", nargs=2, metavar="PATH", help=pack_help)
    diff.set_defaults(run=_diff)

    census = actions.add_parser("census", help="one table row for each pack below a folder")
    census.add_argument("path", metavar="FOLDER")
    census.set_defaults(run=_census)

    for action in (info, check, diff, census):
        action.add_argument("--json", action="store_true", help="print JSON")
        action.add_argument(
            "--rules", action="append", default=[], metavar="FILE.dl", help="add roles, aliases or checks"
        )
        action.add_argument("--engine", choices=ENGINES, default="native", help="the Datalog solver")


def _info(options: argparse.Namespace) -> int:
    if options.context is not None and options.context < 1:
        raise InputError("--context takes a number of tokens, at least 1")
    pack = read_pack(options.path, rules=options.rules, engine=options.engine)
    summary = pack.summary(options.tensors, options.context)
    _print(options, summary, info_lines(summary))
    return 0


def _check(options: argparse.Namespace) -> int:
    result = read_pack(
        options.path, rules=options.rules, engine=options.engine, code=options.code, call=options.call
    )
    found = findings(result.solver)
    _print(options, {"findings": found}, finding_lines(found))
    return int(any(finding["severity"] == "error" for finding in found))


def _diff(options: argparse.Namespace) -> int:
    packs = (read_pack(path, rules=options.rules, engine=options.engine) for path in options.paths)
    changes = difference(*(pack.summary(tensors=True) for pack in packs))
    _print(options, changes, difference_lines(changes))
    return 0


def _census(options: argparse.Namespace) -> int:
    root = Path(options.path)
    if not root.is_dir():
        raise InputError(printable(f"{root}: no such folder"))
    rows = [_census_row(root, path, options) for path in find_packs(root)]
    if not rows:
        raise InputError(printable(f"{root}: no checkpoint or container is below this folder"))
    _print(options, {"packs": rows}, census_lines(rows))
    return 0


def _print(options: argparse.Namespace, data: Json, lines: Iterable[str]) -> None:
    """The status holds even if the reader stops early."""
    with contextlib.suppress(BrokenPipeError):
        print(json.dumps(data, indent=2) if options.json else printable_lines(lines))


def _census_row(root: Path, path: Path, options: argparse.Namespace) -> Json:
    row: Json = dict.fromkeys((*CENSUS_COLUMNS, "unreadable")) | {"pack": path.relative_to(root).as_posix()}
    try:
        summary = read_pack(path, rules=options.rules, engine=options.engine).summary()
    except (InputError, OSError) as error:
        return row | {"format": "unreadable", "unreadable": str(error)}
    container, geometry = summary["container"], summary["container"]["geometry"]
    values = {field: answer["value"] for field, answer in geometry["fields"].items()}
    severities = Counter(finding["severity"] for finding in summary["findings"])
    return row | {
        "format": container["format"],
        "tensors": container["tensors"],
        "payload_bytes": container["payload_bytes"],
        "source": geometry["source"],
        "hidden_size": values.get("hidden_size"),
        "layers": values.get("num_hidden_layers"),
        "missing": len(geometry["missing"]),
        "unassigned": len(container["roles"]["unassigned"]),
        "errors": severities["error"],
        "warnings": severities["warning"],
    }
