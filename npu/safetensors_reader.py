"""Read the header of a safetensors file, or of an NPU2 container, which has the same layout.

The safetensors library cannot serve here: it rejects the nested `dims` object of an NPU2 container,
and refuses a damaged file outright where we want to say what is wrong with it.
"""

import json
from typing import Any, BinaryIO

from ramekin.npu.header import (
    DTYPE_BITS,
    MAX_RANK,
    Entry,
    Header,
    PackError,
    are_sizes,
    element_count,
    tensor_name,
    valid_text,
)

MAX_HEADER_BYTES = 100_000_000  # the format's own limit

# A JSON object is parsed to a tuple of pairs, so that a name given twice is not silently dropped.
Pairs = tuple[tuple[str, Any], ...]


def read_safetensors(file: BinaryIO, size: int) -> Header:
    if size < 8:
        raise PackError(f"the file is truncated: {size} bytes cannot hold a header length")
    length = int.from_bytes(file.read(8), "little")
    if length > MAX_HEADER_BYTES:
        raise PackError(
            f"absurd header length {length} (the limit is {MAX_HEADER_BYTES}); "
            "this is neither a safetensors nor a GGUF file"
        )
    if 8 + length > size:
        raise PackError(f"the file is truncated: its header needs {8 + length} bytes, but it has {size}")
    header = Header("safetensors", [], size - 8 - length)
    for name, value in _parse(file.read(length)):
        if name != "__metadata__":
            header.entries.append(_entry(tensor_name(name), value))
        elif isinstance(value, tuple):
            header.metadata = _objects(value, depth=4)
    return header


def _parse(text: bytes) -> Pairs:
    try:
        pairs = json.loads(text.decode(), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise PackError(f"the header is not valid JSON: {error}") from error
    if not isinstance(pairs, tuple):
        raise PackError("the header is not a JSON object")
    return pairs


def _objects(pairs: Pairs, depth: int) -> dict[str, Any]:
    if depth == 0:
        return {}
    return {key: _objects(value, depth - 1) if isinstance(value, tuple) else value for key, value in pairs}


def _entry(name: str, value: object) -> Entry:
    fields = dict(value) if isinstance(value, tuple) else {}
    dtype, shape, offsets = fields.get("dtype"), fields.get("shape"), fields.get("data_offsets")
    if not isinstance(dtype, str):
        raise PackError(f"tensor {name!r} has no dtype")
    if not isinstance(shape, list) or len(shape) > MAX_RANK or not are_sizes(shape):
        raise PackError(f"tensor {name!r} has a missing, negative or absurd shape")
    if not isinstance(offsets, list) or len(offsets) != 2 or not are_sizes(offsets):
        raise PackError(f"tensor {name!r} has missing, negative or absurd data_offsets")
    axes = tuple(shape)
    elements = element_count(name, axes)
    bits = DTYPE_BITS.get(dtype)
    return Entry(name, valid_text(dtype), axes, offsets[0], offsets[1], bits and elements * bits)
