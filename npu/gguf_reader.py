"""Read the header of a GGUF file, version 2 or 3, in either byte order."""

import mmap
import struct
from typing import Any, BinaryIO

from ramekin.npu.header import MAX_SIZE, Entry, Header, PackError, element_count, tensor_name
from ramekin.npu.settings import MAX_LIST_ITEMS, LongList

MAGIC = b"GGUF"
MAX_COUNT = 1 << 23  # of keys, tensors or strings; the largest vocabularies are far below it
MAX_KEY_BYTES = 65_535
MAX_STRING_BYTES = 1 << 30
MAX_NESTING = 4

_SCALARS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
_FLOAT32, _STRING, _ARRAY = 6, 8, 9

# Type id: name, elements in a block, bytes in a block.
# fmt: off
GGML_TYPES = {
    0: ("F32", 1, 4), 1: ("F16", 1, 2), 2: ("Q4_0", 32, 18), 3: ("Q4_1", 32, 20), 6: ("Q5_0", 32, 22),
    7: ("Q5_1", 32, 24), 8: ("Q8_0", 32, 34), 9: ("Q8_1", 32, 40), 10: ("Q2_K", 256, 84),
    11: ("Q3_K", 256, 110), 12: ("Q4_K", 256, 144), 13: ("Q5_K", 256, 176), 14: ("Q6_K", 256, 210),
    15: ("Q8_K", 256, 292), 16: ("IQ2_XXS", 256, 66), 17: ("IQ2_XS", 256, 74), 18: ("IQ3_XXS", 256, 98),
    19: ("IQ1_S", 256, 50), 20: ("IQ4_NL", 32, 18), 21: ("IQ3_S", 256, 110), 22: ("IQ2_S", 256, 82),
    23: ("IQ4_XS", 256, 136), 24: ("I8", 1, 1), 25: ("I16", 1, 2), 26: ("I32", 1, 4), 27: ("I64", 1, 8),
    28: ("F64", 1, 8), 29: ("IQ1_M", 256, 56), 30: ("BF16", 1, 2), 34: ("TQ1_0", 256, 54),
    35: ("TQ2_0", 256, 66), 39: ("MXFP4", 32, 17), 40: ("NVFP4", 64, 36), 41: ("Q1_0", 128, 18),
}
# fmt: on


def read_gguf(file: BinaryIO, size: int) -> Header:
    # Only the pages that the header occupies are ever touched.
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        cursor = _Cursor(data)
        cursor.read_version()
        tensor_count, key_count = cursor.unpack("QQ")
        cursor.require_count(tensor_count, 24, "tensor count")
        cursor.require_count(key_count, 13, "key count")
        metadata: dict[str, Any] = {}
        for _ in range(key_count):
            key = cursor.string(MAX_KEY_BYTES)
            if not key or key in metadata:
                raise PackError(f"metadata key {key!r} is {'given twice' if key else 'empty'}")
            metadata[key] = cursor.value(cursor.unpack("I")[0])
        entries = [_entry(cursor) for _ in range(tensor_count)]
    alignment = metadata.get("general.alignment", 32)
    if type(alignment) is not int or not 0 < alignment < 1 << 32:
        raise PackError(f"general.alignment is {alignment!r:.40}, not a positive 32-bit integer")
    data_start = cursor.position + -cursor.position % alignment
    return Header("gguf", entries, max(0, size - data_start), alignment, metadata)


class _Cursor:
    """Reads values in order, and checks each length against the file before trusting it."""

    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self.position = len(MAGIC)
        self.byte_order = "<"

    def read_version(self) -> None:
        (version,) = self.unpack("I")
        # No flag marks a big-endian file: its version reads as a huge number.
        if version and not version & 0xFFFFFF:
            self.byte_order, version = ">", version >> 24
        if version not in (2, 3):
            raise PackError(f"GGUF version {version} is not supported; versions 2 and 3 are")

    def skip(self, count: int) -> int:
        start = self.position
        self.position += count
        if self.position > len(self.data):
            raise self._truncated()
        return start

    def unpack(self, layout: str) -> tuple[Any, ...]:
        layout = self.byte_order + layout
        return struct.unpack_from(layout, self.data, self.skip(struct.calcsize(layout)))

    def require_count(self, count: int, item_bytes: int, what: str, limit: int = MAX_COUNT) -> None:
        if count > limit:
            raise PackError(f"absurd {what} {count} before byte {self.position}")
        if count * item_bytes > len(self.data) - self.position:
            raise PackError(
                f"the file is truncated, or its {what} {count} is wrong: it has only {len(self.data)} bytes"
            )

    def string(self, limit: int = MAX_STRING_BYTES) -> str:
        (length,) = self.unpack("Q")
        self.require_count(length, 1, "string length", limit)
        start = self.skip(length)
        # Longer values are whole tokenizers and templates, which say nothing about geometry.
        return self.data[start : start + min(length, MAX_KEY_BYTES)].decode(errors="backslashreplace")

    def value(self, kind: int, depth: int = 0) -> object:
        if kind == _STRING:
            return self.string()
        if kind == _ARRAY:
            return self._array(depth)
        (value,) = self.unpack(_scalar_layout(kind))
        return _shortest_float32(value) if kind == _FLOAT32 else value

    def _array(self, depth: int) -> list[object] | LongList:
        if depth == MAX_NESTING:
            raise PackError(f"arrays are nested absurdly deep before byte {self.position}")
        kind, count = self.unpack("IQ")
        item_bytes = 8 if kind in (_STRING, _ARRAY) else struct.calcsize(_scalar_layout(kind))
        self.require_count(count, item_bytes, "array length")
        if count <= MAX_LIST_ITEMS or kind == _ARRAY:
            return [self.value(kind, depth + 1) for _ in range(count)]
        if kind == _STRING:
            self._skip_strings(count)
        else:
            self.skip(count * item_bytes)
        return LongList(count)

    def _skip_strings(self, count: int) -> None:
        # A vocabulary makes this the hot loop, so the bounds are checked once, after it.
        read_length = struct.Struct(self.byte_order + "Q").unpack_from
        data, position = self.data, self.position
        try:
            for _ in range(count):
                position += 8 + read_length(data, position)[0]
        except (struct.error, OverflowError) as error:
            raise self._truncated() from error
        self.skip(position - self.position)

    def _truncated(self) -> PackError:
        return PackError(f"the file is truncated: its header runs past its {len(self.data)} bytes")


def _scalar_layout(kind: int) -> str:
    if kind not in _SCALARS:
        raise PackError(f"a metadata value has the unknown type {kind}")
    return _SCALARS[kind]


def _shortest_float32(value: float) -> float:
    """The decimal that was probably written, so that it compares equal to the one in a config."""
    short = float(f"{value:.7g}")
    return short if abs(value) < 1e38 and struct.pack("f", short) == struct.pack("f", value) else value


def _entry(cursor: _Cursor) -> Entry:
    name = tensor_name(cursor.string(MAX_KEY_BYTES))
    if not name:
        raise PackError(f"a tensor has an empty name before byte {cursor.position}")
    (rank,) = cursor.unpack("I")
    if rank > 4:
        raise PackError(f"tensor {name!r} has an absurd rank {rank}; GGUF allows 4")
    *innermost_first, type_id, begin = cursor.unpack(f"{rank}QIQ")
    shape = tuple(reversed(innermost_first))
    elements = element_count(name, shape)
    if begin > MAX_SIZE:
        raise PackError(f"tensor {name!r} has an absurd offset {begin}")
    if type_id not in GGML_TYPES:
        return Entry(name, f"type {type_id}", shape, begin, begin, None)
    dtype, block_elements, block_bytes = GGML_TYPES[type_id]
    row = shape[-1] if shape else 1
    if row % block_elements:
        raise PackError(f"tensor {name!r} has rows of {row}, not whole {dtype} blocks of {block_elements}")
    size = elements // block_elements * block_bytes
    return Entry(name, dtype, shape, begin, begin + size, 8 * size)
