"""What differs between the summaries of two packs."""

from collections import defaultdict

from ramekin.npu.summary import Json


def difference(first: Json, second: Json) -> Json:
    """Both come with their tensors. A tensor that fills the same slots under another name is renamed."""
    old, new = ({tensor["name"]: tensor for tensor in summary["tensors"]} for summary in (first, second))
    by_slots = {slots: name for name, slots in _slots(second).items() if name not in old}
    renamed = {
        name: by_slots[slots]
        for name, slots in _slots(first).items()
        if name not in new and slots in by_slots
    }
    pairs = [(name, other) for name in old if (other := renamed.get(name, name)) in new]
    before, after = (_fields(summary) for summary in (first, second))
    return {
        "geometry": [
            {"field": field, "from": before.get(field), "to": after.get(field)}
            for field in before | after
            if before.get(field) != after.get(field)
        ],
        "removed": [name for name in old if name not in new and name not in renamed],
        "added": sorted(set(new) - {other for _, other in pairs}),
        "renamed": [{"from": name, "to": other} for name, other in renamed.items()],
        **{
            f"{aspect}s": [
                {"name": other, "from": old[name][aspect], "to": new[other][aspect]}
                for name, other in pairs
                if old[name][aspect] != new[other][aspect]
            ]
            for aspect in ("shape", "dtype")
        },
    }


def _slots(summary: Json) -> dict[str, frozenset[object]]:
    filled: dict[str, set[object]] = defaultdict(set)
    for slot in summary["plan"]["slots"]:
        if slot["slot"] not in summary["plan"]["tied"]:
            filled[slot["name"]].add((slot["slot"], slot["layer"]))
    return {name: frozenset(slots) for name, slots in filled.items()}


def _fields(summary: Json) -> Json:
    fields = summary["container"]["geometry"]["fields"]
    return {
        "architecture": summary["size"]["architecture"],
        **{name: fields[name]["value"] for name in fields},
    }
