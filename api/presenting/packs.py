"""The text of `ramekin pack`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ramekin.npu.summary import Json
from ramekin.wording import in_bytes, plural, table

CENSUS_COLUMNS = (
    *("pack", "format", "tensors", "payload_bytes", "source", "hidden_size", "layers"),
    *("missing", "unassigned", "errors", "warnings"),
)


def info_lines(summary: Json) -> Iterator[str]:
    container, plan = summary["container"], summary["plan"]
    dtypes = f" ({_tally(container['dtypes'])})" if container["dtypes"] else ""
    tensors = plural(container["tensors"], "tensor")
    yield f"{container['format']}: {tensors}{dtypes}, {plural(container['payload_bytes'], 'byte')}"
    if container["components"]:
        yield f"components: {', '.join(container['components'])}; give one's folder for its geometry"
    yield from _size_lines(summary["size"])
    yield ""
    yield container["note"]
    yield ""
    yield from table(("field", "value", "source", "tensors show"), _geometry_rows(container["geometry"]))
    yield ""
    yield f"roles: {_tally(container['roles']['counts']) or 'none'}"
    tied = "".join(f", {slot} tied to {other}" for slot, other in plan["tied"].items())
    yield f"plan: {plural(plan['filled'], 'slot')} filled, {len(plan['empty'])} empty{tied}"
    if "tensors" in summary:
        columns = ("name", "dtype", "shape", "role", "layer", "expert")
        yield ""
        yield from table(columns, ([tensor[column] for column in columns] for tensor in summary["tensors"]))
        yield ""
        yield from table(("layer", "slot", "tensor", "features"), _slot_rows(plan))
    yield ""
    yield from finding_lines(summary["findings"])


def _size_lines(size: Json) -> Iterator[str]:
    total, active, uncounted = size["parameters"], size["active_parameters"], size["uncounted_tensors"]
    clauses = [
        plural(total, "parameter")
        + (f", without {plural(uncounted, 'tensor')} of unknown size" if uncounted else "")
    ]
    if active not in (None, total):
        clauses.append(f"{active:,} active for a token")
    if size["bits_per_weight"]:
        clauses.append(f"{size['bits_per_weight']:g} bits for a weight")
    yield f"{size['architecture'] or 'architecture not stated'}: {', '.join(clauses)}"
    cache = (
        f", and up to {in_bytes(size['cache_bytes'])} of 16-bit KV cache at {size['context']:,} tokens"
        if size["cache_bytes"]
        else ""
    )
    yield f"memory: {in_bytes(size['weight_bytes'])} of weights{cache}"
    for by in ("role", "dtype"):
        yield f"by {by}: " + (
            ", ".join(f"{name} {in_bytes(n)}" for name, n in size[f"bytes_by_{by}"].items()) or "none"
        )


def difference_lines(changes: Json) -> Iterator[str]:
    """Changes that differ only in the numbers of their layers make one line."""
    lines = [
        *(
            f"{one['field']}: {one['from'] or 'not stated'} -> {one['to'] or 'not stated'}"
            for one in changes["geometry"]
        ),
        *(f"{kind} {_any_layer(name)}" for kind in ("removed", "added") for name in changes[kind]),
        *(f"renamed {_any_layer(one['from'])} -> {_any_layer(one['to'])}" for one in changes["renamed"]),
        *(
            f"{aspect} of {_any_layer(one['name'])}: {spell(one['from'])} -> {spell(one['to'])}"
            for aspect, spell in (("shape", tuple), ("dtype", str))
            for one in changes[f"{aspect}s"]
        ),
    ]
    for line, times in Counter(lines).items():
        yield line + (f" ({plural(times, 'tensor')})" if times > 1 else "")
    yield plural(len(lines), "difference") + "; the values of the weights were not compared"


def _any_layer(name: str) -> str:
    return re.sub(r"(?<=\.)[0-9]+(?=\.)", "N", name)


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


def finding_lines(found: list[Json]) -> Iterator[str]:
    for finding in found:
        place = finding["file"] + (f":{finding['line']}" if finding["line"] else "")
        yield f"{place}: {finding['severity']}: {finding['message']} [{finding['code']}]"
    severities = Counter(finding["severity"] for finding in found)
    yield f"{plural(severities['error'], 'error')}, {plural(severities['warning'], 'warning')}"


def census_lines(rows: list[Json]) -> Iterator[str]:
    yield from table(CENSUS_COLUMNS, ([row[column] for column in CENSUS_COLUMNS] for row in rows))
    readable = [row for row in rows if not row["unreadable"]]
    sources = Counter(row["source"] or "no source" for row in readable)
    yield ""
    yield f"{plural(len(rows), 'pack')}; geometry from {_tally(dict(sources.most_common())) or 'none'}"
    yield (
        f"every tensor has a known role in {sum(not row['unassigned'] for row in readable)}; "
        f"errors in {sum(bool(row['errors']) for row in readable)}; unreadable {len(rows) - len(readable)}"
    )
    yield from (row["unreadable"] for row in rows if row["unreadable"])


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())
