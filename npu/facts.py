"""Turn what was read into the input relations of `rules/npu/schema.dl`."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ramekin.npu.header import MAX_SIZE
from ramekin.npu.pack import Pack
from ramekin.npu.settings import MAX_LIST_ITEMS, describe, flatten

Facts = dict[str, list[tuple[str | int | float, ...]]]

NONE = -1
_FIRST_INDEX = re.compile(r"(?<![^.])[0-9]{1,9}(?![^.])")


class CodeWeight(NamedTuple):
    """A weight that source code creates: its `state_dict` path and its shape, such as `(768, ?)`."""

    path: str
    shape: str
    file: str
    line: int


def pack_facts(pack: Pack, code: Iterable[CodeWeight] = ()) -> Facts:
    facts: Facts = defaultdict(list)
    facts["pack_entry"].append((pack.entry,))
    facts["file_problem"] += pack.problems
    facts["stored_as"] += pack.ties.items()
    names = _add_tensors(facts, pack)
    _add_patterns(facts, names)
    for source, settings in pack.settings.items():
        _add_settings(facts, source, settings)
    if weights := list(code):
        _add_code(facts, weights, names)
    return facts


def _add_tensors(facts: Facts, pack: Pack) -> list[str]:
    """Number the tensors in header order, and return their names in that order."""
    names: list[str] = []
    shapes: dict[tuple[int, ...], str] = {}
    for file, header in pack.headers.items():
        facts["container"].append((file, header.format, header.data_bytes, header.alignment))
        spans = []
        for tensor, (name, dtype, shape, begin, end, bits) in enumerate(header.entries, len(names)):
            text = shapes.get(shape) or shapes.setdefault(shape, str(shape))
            names.append(name)
            facts["tensor"].append((tensor, name, file))
            facts["stored"].append((tensor, dtype, text, begin, end, NONE if bits is None else bits))
            spans.append((begin, end, tensor))
        previous = NONE
        for _, _, tensor in sorted(spans):
            facts["stored_after"].append((tensor, previous))
            previous = tensor
    for shape, text in shapes.items():
        _add_shape(facts, text, shape)
        facts["shape_elements"].append((text, math.prod(shape)))
    stored = set(names)
    for name, shard in pack.weight_map.items():
        facts["index_entry"].append((name, shard))
        if name not in stored and shard not in pack.headers:
            facts["tensor"].append((len(names), name, shard))
            names.append(name)
    return names


def _add_shape(facts: Facts, text: str, sizes: tuple[int, ...]) -> None:
    facts["shape_rank"].append((text, len(sizes)))
    facts["shape_axis"] += [(text, axis, size) for axis, size in enumerate(sizes) if size != NONE]


def _add_patterns(facts: Facts, names: list[str]) -> None:
    # The layers of a model repeat the same few names, so the rules classify each pattern only once.
    patterns = set()
    for tensor, name in enumerate(names):
        pattern, index = name.replace("#", "##"), NONE
        if match := _FIRST_INDEX.search(pattern):
            pattern, index = f"{pattern[: match.start()]}#{pattern[match.end() :]}", int(match[0])
        facts["tensor_pattern"].append((tensor, pattern, index))
        if pattern not in patterns:
            patterns.add(pattern)
            facts["segment"] += [(pattern, *numbered) for numbered in enumerate(pattern.split("."))]


def _add_settings(facts: Facts, source: str, settings: Mapping[str, Any]) -> None:
    # A key with a dot in it can spell the same path as a nested one; only one may answer.
    for key, value in dict(flatten(settings)).items():
        kind, text = describe(value)
        facts["setting"].append((source, key, kind, text))
        if isinstance(value, int | float) and kind in ("integer", "real"):
            facts["real_setting"].append((source, key, float(value)))
            if kind == "integer":
                facts["integer_setting"].append((source, key, value))
        elif isinstance(value, list) and len(value) <= MAX_LIST_ITEMS:
            facts["setting_item"] += [
                (source, key, position, item)
                for position, item in enumerate(value)
                if type(item) is int and abs(item) <= MAX_SIZE
            ]


def _add_code(facts: Facts, weights: list[CodeWeight], names: list[str]) -> None:
    facts["code_weight"] += weights
    for text in {weight.shape for weight in weights}:
        if text.startswith("(") and "..." not in text:
            axes = [axis.strip() for axis in text[1:-1].split(",") if axis.strip()]
            _add_shape(facts, text, tuple(int(axis) if axis.isdecimal() else NONE for axis in axes))
    for name in {*names, *(weight.path for weight in weights)}:
        facts["name_split"] += _splits(name)


def _splits(name: str) -> Iterator[tuple[str, str, str]]:
    for dot in re.finditer(r"\.", name):
        yield name, name[: dot.end()], name[dot.end() :]
