"""Read the initialisers of an ONNX graph. The onnx library would load their data too, which this skips."""

from collections.abc import Iterator
from typing import BinaryIO

from ramekin.npu.header import MAX_NAME_LENGTH, MAX_RANK, Header, Listed, PackError, listing

MAX_FIELDS = 2_000_000

# The numbers of fields and of data types in onnx.proto.
_GRAPH, _INITIALISER, _DIMS, _DATA_TYPE, _NAME = 7, 5, 1, 2, 8
_DTYPES = {
    **{1: "float32", 2: "uint8", 3: "int8", 4: "uint16", 5: "int16", 6: "int32", 7: "int64", 9: "bool"},
    **{10: "float16", 11: "float64", 12: "uint32", 13: "uint64", 14: "complex64", 16: "bfloat16"},
    **{17: "float8_e4m3fn", 19: "float8_e5m2"},
}
_NUMBER, _BYTES, _FIXED_SIZES = 0, 2, {1: 8, 5: 4}


def read_onnx(file: BinaryIO, size: int) -> Header:
    reader = _Reader(file)
    graphs = [
        (file.tell(), end) for number, form, end in reader.fields(size) if (number, form) == (_GRAPH, _BYTES)
    ]
    if not graphs:
        raise PackError("the file is not ONNX: it has no graph")
    start, stop = graphs[-1]
    file.seek(start)
    wanted = (_INITIALISER, _BYTES)
    return listing(
        "onnx", [reader.tensor(end) for number, form, end in reader.fields(stop) if (number, form) == wanted]
    )


class _Reader:
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._left = file, MAX_FIELDS

    def fields(self, stop: int) -> Iterator[tuple[int, int, int]]:
        """Each field's number and form, with its value, or for bytes, where they end."""
        while self._file.tell() < stop:
            self._left -= 1
            number, form = divmod(self._number(), 8)
            if form not in (_NUMBER, _BYTES, *_FIXED_SIZES) or self._left < 0:
                raise PackError("the file is not ONNX, or is damaged")
            value = _FIXED_SIZES.get(form) or self._number()
            end = self._file.tell() + (0 if form == _NUMBER else value)
            if end > stop:
                raise PackError("the file is truncated, or is not ONNX")
            yield number, form, value if form == _NUMBER else end
            self._file.seek(end)

    def tensor(self, stop: int) -> Listed:
        name, dtype, sizes = "", "?", []
        for number, form, value in self.fields(stop):
            if (number, form) == (_DIMS, _NUMBER):
                sizes.append(value)
            elif (number, form) == (_DIMS, _BYTES):
                while self._file.tell() < value and len(sizes) <= MAX_RANK:
                    sizes.append(self._number())
            elif (number, form) == (_DATA_TYPE, _NUMBER):
                dtype = _DTYPES.get(value, f"type {value}")
            elif (number, form) == (_NAME, _BYTES):
                name = self._file.read(min(value - self._file.tell(), MAX_NAME_LENGTH + 1)).decode(
                    errors="replace"
                )
        return name, dtype, tuple(sizes)

    def _number(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            if not (byte := self._file.read(1)):
                break
            number |= (byte[0] & 127) << shift
            if byte[0] < 128:
                return number
        raise PackError("the file is truncated, or is not ONNX")
