"""`ramekin pack`: describe a model pack, judge it, or count a folder of them."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ramekin.engine import ENGINES
from ramekin.errors import InputError
from ramekin.npu.discovery import find_packs
from ramekin.npu.summary import Json, findings
from ramekin.packs import read_pack
from ramekin.wording import plural, printable

CENSUS_COLUMNS = (
    *("pack", "format", "tensors", "payload_bytes", "source", "hidden_size", "layers"),
    *("missing", "unassigned", "errors", "warnings"),
)


def register(commands: Any) -> None:
    parser = commands.add_parser("pack", help="describe or judge a model pack, from its headers alone")
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    pack_help = "a folder, or a .safetensors, .gguf, .qnx, .q4nx or index file"

    info = actions.add_parser("info", help="geometry, roles and weight slots")
    info.add_argument("path", metavar="PATH", help=pack_help)
    info.add_argument("--tensors", action="store_true", help="list every tensor and slot")
    info.set_defaults(run=_info)

    check = actions.add_parser("check", help="findings only; exits 1 if any is an error")
    check.add_argument("path", metavar="PATH", help=pack_help)
    check.add_argument("--code", metavar="SOURCE", help="compare the weights that this Python code creates")
    check.add_argument(
        "--call", metavar="EXPRESSION", help="how the code's model is built: 'GPT(GPTConfig())'"
    )
    check.set_defaults(run=_check)

    census = actions.add_parser("census", help="one table row for each pack below a folder")
    census.add_argument("path", metavar="FOLDER")
    census.set_defaults(run=_census)

    for action in (info, check, census):
        action.add_argument("--json", action="store_true", help="print JSON")
        action.add_argument(
            "--rules", action="append", default=[], metavar="FILE.dl", help="add roles, aliases or checks"
        )
        action.add_argument("--engine", choices=ENGINES, default="native", help="the Datalog solver")


def _info(options: argparse.Namespace) -> int:
    summary = read_pack(options.path, rules=options.rules, engine=options.engine).summary(options.tensors)
    _print(options, summary, _info_lines(summary))
    return 0


def _check(options: argparse.Namespace) -> int:
    result = read_pack(
        options.path, rules=options.rules, engine=options.engine, code=options.code, call=options.call
    )
    found = findings(result.solver)
    _print(options, {"findings": found}, _finding_lines(found))
    return int(any(finding["severity"] == "error" for finding in found))


def _census(options: argparse.Namespace) -> int:
    root = Path(options.path)
    if not root.is_dir():
        raise InputError(printable(f"{root}: no such folder"))
    rows = [_census_row(root, path, options) for path in find_packs(root)]
    if not rows:
        raise InputError(printable(f"{root}: no safetensors, GGUF or NPU2 container is below this folder"))
    _print(options, {"packs": rows}, _census_lines(rows))
    return 0


def _print(options: argparse.Namespace, data: Json, lines: Iterable[str]) -> None:
    print(json.dumps(data, indent=2) if options.json else "\n".join(map(printable, lines)))


def _info_lines(summary: Json) -> Iterator[str]:
    container, plan = summary["container"], summary["plan"]
    dtypes = f" ({_tally(container['dtypes'])})" if container["dtypes"] else ""
    tensors = plural(container["tensors"], "tensor")
    yield f"{container['format']}: {tensors}{dtypes}, {plural(container['payload_bytes'], 'byte')}"
    yield container["note"]
    yield ""
    yield from _table(("field", "value", "source", "tensors show"), _geometry_rows(container["geometry"]))
    yield ""
    yield f"roles: {_tally(container['roles']['counts']) or 'none'}"
    tied = "".join(f", {slot} tied to {other}" for slot, other in plan["tied"].items())
    yield f"plan: {plural(plan['filled'], 'slot')} filled, {len(plan['empty'])} empty{tied}"
    if "tensors" in summary:
        columns = ("name", "dtype", "shape", "role", "layer", "expert")
        yield ""
        yield from _table(columns, ([tensor[column] for column in columns] for tensor in summary["tensors"]))
        yield ""
        yield from _table(("layer", "slot", "tensor", "features"), _slot_rows(plan))
    yield ""
    yield from _finding_lines(summary["findings"])


def _geometry_rows(geometry: Json) -> Iterator[Sequence[object]]:
    for field, answer in geometry["fields"].items():
        source = answer["source"] + (", inferred" if field in geometry["inferred"] else "")
        yield field, answer["value"], source, geometry["implied"].get(field)
    for field in geometry["missing"]:
        yield field, None, "not stated", geometry["implied"].get(field)


def _slot_rows(plan: Json) -> Iterator[Sequence[object]]:
    for slot in plan["slots"]:
        features = None
        if cut := slot["slice"]:
            blocks = f" of each of {cut['groups']} blocks" if cut["groups"] > 1 else ""
            features = f"{cut['begin']}:{cut['end']}{blocks}"
        yield slot["layer"], slot["slot"], slot["name"], features
    for slot in plan["empty"]:
        yield slot["layer"], slot["slot"], "(empty)", None


def _finding_lines(found: list[Json]) -> Iterator[str]:
    for finding in found:
        place = finding["file"] + (f":{finding['line']}" if finding["line"] else "")
        yield f"{place}: {finding['severity']}: {finding['message']} [{finding['code']}]"
    severities = Counter(finding["severity"] for finding in found)
    yield f"{plural(severities['error'], 'error')}, {plural(severities['warning'], 'warning')}"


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


def _census_lines(rows: list[Json]) -> Iterator[str]:
    yield from _table(CENSUS_COLUMNS, ([row[column] for column in CENSUS_COLUMNS] for row in rows))
    readable = [row for row in rows if not row["unreadable"]]
    sources = Counter(row["source"] or "no source" for row in readable)
    yield ""
    yield f"{plural(len(rows), 'pack')}; geometry from {_tally(dict(sources.most_common())) or 'none'}"
    yield (
        f"every tensor has a known role in {sum(not row['unassigned'] for row in readable)}; "
        f"errors in {sum(bool(row['errors']) for row in readable)}; unreadable {len(rows) - len(readable)}"
    )
    yield from (row["unreadable"] for row in rows if row["unreadable"])


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    cells = [list(header)]
    cells += [["-" if cell in (None, "") else printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())
