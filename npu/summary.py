"""Arrange the relations of a solved pack as the JSON of `pack info`. Nothing is decided here."""

from collections import Counter
from typing import Any

from ramekin.engine import Solver
from ramekin.npu.discovery import PIPELINE_INDEX

Json = dict[str, Any]

BYTES_PER_CACHED_NUMBER = 2


def summarize(solver: Solver, tensors: bool = False, context: int | None = None) -> Json:
    """The container, the plan in brief and the findings; with `tensors`, every tensor and slot too."""
    summary = {
        "container": _container(solver),
        "size": _size(solver, context),
        "plan": _plan(solver, tensors),
        "findings": findings(solver),
    }
    if tensors:
        summary["tensors"] = _tensors(solver)
    return summary


def findings(solver: Solver) -> list[Json]:
    """Errors first, and otherwise in a fixed order."""
    rows = solver.rows("finding", sort=True)
    rows.sort(key=lambda row: (row[2] != "error", row[3]))
    return [
        {"severity": severity, "code": code, "message": message, "file": file, "line": line or None}
        for file, line, severity, code, message in rows
    ]


def number(text: str) -> int | float:
    """A geometry value, which the rules carry as text because rope_theta need not be whole."""
    return int(text) if text.isdecimal() else float(text)


def _container(solver: Solver) -> Json:
    stored = solver.rows("stored")
    ((entry,),) = solver.rows("pack_entry")
    indexed = "pytorch" if entry.endswith(".bin.index.json") else "safetensors"
    form = min((row[1] for row in solver.rows("container")), default=indexed)
    count = solver.size("tensor")
    geometry, roles = _geometry(solver), _roles(solver)
    folders = sorted({file.partition("/")[0] for file, *_ in solver.rows("container")})
    return {
        "format": f"{form} ({entry})",
        "components": folders if entry == PIPELINE_INDEX else [],
        "tensors": count,
        "payload_bytes": sum(max(0, end - begin) for _, _, _, begin, end, _ in stored),
        "dtypes": _counts([row[1] for row in stored]),
        "note": "; ".join([*_geometry_clauses(geometry), _roles_clause(roles["unassigned"], count)]),
        "geometry": geometry,
        "roles": roles,
    }


def _size(solver: Solver, context: int | None) -> Json:
    """The cache is for one sequence of `context` tokens, by default the model's longest, at 16 bits."""
    figures: dict[str, int] = dict(solver.rows("pack_size"))
    groups = sorted(solver.rows("pack_bytes"), key=lambda row: (-row[2], row[1]))
    weights = sum(total for by, _, total in groups if by == "dtype")
    context, cached = context or figures.get("context"), figures.get("cached_numbers_per_token")
    is_counted = figures["parameters"] and not figures["uncounted_tensors"]
    return {
        "architecture": next((name for (name,) in solver.rows("pack_architecture")), None),
        "parameters": figures["parameters"],
        "active_parameters": figures.get("active_parameters"),
        "uncounted_tensors": figures["uncounted_tensors"],
        "bits_per_weight": round(8 * weights / figures["parameters"], 2) if is_counted else None,
        "weight_bytes": weights,
        "bytes_by_role": {group: total for by, group, total in groups if by == "role"},
        "bytes_by_dtype": {group: total for by, group, total in groups if by == "dtype"},
        "context": context,
        "cache_bytes": BYTES_PER_CACHED_NUMBER * cached * context if cached and context else None,
    }


def _geometry(solver: Solver) -> Json:
    order = {row[0]: row[1] for row in solver.rows("required_field")}

    def in_order(relation: str) -> list[Any]:
        return sorted(solver.rows(relation, sort=True), key=lambda row: order.get(row[0], len(order)))

    fields = in_order("geometry")
    by_layer: dict[str, list[int]] = {}
    for field, _, value in in_order("layer_geometry"):
        by_layer.setdefault(field, []).append(value)
    return {
        "source": next((source for (source,) in solver.rows("geometry_source")), ""),
        "missing": [field for (field,) in in_order("geometry_missing")],
        "inferred": [field for field, _, _, inferred in fields if inferred],
        "fields": {field: {"value": number(value), "source": source} for field, value, source, _ in fields},
        "conflicts": [
            {"field": field, "source": source, "value": number(value)}
            for field, source, value in in_order("geometry_conflict")
        ],
        "implied": dict(in_order("geometry_implied")),
        "by_layer": by_layer,
    }


def _roles(solver: Solver) -> Json:
    unassigned = sorted(solver.rows("tensor_unassigned"), key=lambda row: row[1])
    return {
        "counts": _counts([role for _, role in solver.rows("role")]),
        "unassigned": [name for name, _ in unassigned],
    }


def _counts(values: list[str]) -> dict[str, int]:
    return dict(sorted(Counter(values).items()))


def _geometry_clauses(geometry: Json) -> list[str]:
    if geometry["source"]:
        inferred = "".join(f" ({field} inferred)" for field in geometry["inferred"])
        clauses = [f"geometry from {geometry['source']}{inferred}"]
    else:
        clauses = ["the geometry is not known here"]
    disputed: dict[str, list[str]] = {}
    for conflict in geometry["conflicts"]:
        disputed.setdefault(conflict["source"], []).append(conflict["field"])
    clauses += [f"{source} disagrees on {', '.join(fields)}" for source, fields in disputed.items()]
    if geometry["missing"]:
        clauses.append(f"no source states {', '.join(geometry['missing'])}")
    return clauses


def _roles_clause(unassigned: list[str], count: int) -> str:
    if unassigned:
        return f"{len(unassigned)} of {count} tensors have no known role (first: {unassigned[0]})"
    return "every tensor has a known role" if count else "there are no tensors"


def _plan(solver: Solver, slots: bool) -> Json:
    empty = sorted(solver.rows("slot_empty"), key=lambda row: (row[1], row[0]))
    plan: Json = {
        "filled": solver.size("weight_slot"),
        "tied": dict(solver.rows("slot_tied", sort=True)),
        "empty": [{"slot": slot, "layer": _index(layer)} for slot, layer in empty],
    }
    if slots:
        slices = {
            row[:3]: {"begin": row[3], "end": row[4], "groups": row[5]} for row in solver.rows("slot_slice")
        }
        plan["slots"] = [
            {"slot": slot, "layer": _index(layer), "name": name, "slice": slices.get((slot, layer, name))}
            for slot, layer, name in sorted(solver.rows("weight_slot"), key=lambda row: (row[1], row))
        ]
    return plan


def _tensors(solver: Solver) -> list[Json]:
    shapes: dict[str, list[int]] = {shape: [] for shape, _ in solver.rows("shape_rank")}
    for shape, _, size in solver.rows("shape_axis", sort=True):
        shapes[shape].append(size)
    stored = {tensor: (dtype, shapes[shape]) for tensor, dtype, shape, *_ in solver.rows("stored")}
    roles = {name: rest for name, *rest in solver.rows("tensor_role", sort=True)}
    listing = []
    for tensor, name, file in solver.rows("tensor", sort=True):
        dtype, shape = stored.get(tensor, (None, None))
        role, layer, expert = roles.get(name, (None, -1, -1))
        place = {"layer": _index(layer), "expert": _index(expert), "file": file}
        listing.append({"name": name, "dtype": dtype, "shape": shape, "role": role} | place)
    return listing


def _index(value: int) -> int | None:
    return None if value < 0 else value
