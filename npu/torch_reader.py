"""Read what `torch.save` wrote, in its zip or its legacy format, without any tensor's data."""

import io
import zipfile
from typing import BinaryIO, NamedTuple

from ramekin.npu.header import ARCHIVE_ERRORS, MAX_RANK, Header, PackError, are_sizes, listing
from ramekin.npu.pickles import MAX_PICKLE_BYTES, Made, Name, read_pickle

LEGACY_MAGIC = 0x1950A86A20F9469CFC6C
MAX_VALUES = 2_000_000
MAX_DEPTH = 64

_STORAGES = {
    **{"Float": "float32", "Double": "float64", "Half": "float16", "BFloat16": "bfloat16", "Bool": "bool"},
    **{"Long": "int64", "Int": "int32", "Short": "int16", "Char": "int8", "Byte": "uint8"},
    **{"ComplexFloat": "complex64", "ComplexDouble": "complex128"},
}
_MODULE_PARTS = ("_parameters", "_buffers", "_modules")


class Saved(NamedTuple):
    """A tensor, with PyTorch's name for its dtype or `?`."""

    dtype: str
    shape: tuple[int, ...]
    data: str
    """Where its numbers begin. Tied tensors agree in this too."""


class Instance(NamedTuple):
    """An object of the class `dotted`."""

    dotted: str
    fields: dict[object, object]


def read_torch(file: BinaryIO) -> Header:
    """The tensors of the checkpoint's state dict, which may lie beside an optimizer's and the like."""
    weights = _weights(read_checkpoint(file))
    header = listing("pytorch", ((name, saved.dtype, saved.shape) for name, saved in weights.items()))
    first: dict[Saved, str] = {}
    for entry, saved in zip(header.entries, weights.values(), strict=True):
        if first.setdefault(saved, entry.name) != entry.name:
            header.ties[entry.name] = first[saved]
    return header


def read_checkpoint(file: BinaryIO) -> object:
    """What `torch.load` would give: dicts, lists and plain values, with `Saved` and `Instance` among them."""
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    pickled, stored = _from_zip(file) if is_zip else (_from_legacy(file), None)
    return _Interpreter(stored).value(pickled)


def _from_zip(file: BinaryIO) -> tuple[object, set[str]]:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            pickles = [name for name in names if name.endswith("/data.pkl") and name.count("/") == 1]
            content = archive.open(pickles[0]).read(MAX_PICKLE_BYTES) if pickles else None
    except ARCHIVE_ERRORS as error:
        raise PackError(f"the archive is damaged or truncated: {error}") from None
    if content is None:
        raise PackError("the file is a zip archive, but no PyTorch checkpoint")
    return read_pickle(io.BytesIO(content)), {name.rpartition("/data/")[2] for name in names}


def _from_legacy(file: BinaryIO) -> object:
    content = io.BytesIO(file.read(MAX_PICKLE_BYTES))
    if read_pickle(content) != LEGACY_MAGIC:
        raise PackError("the file is a pickle, but no PyTorch checkpoint")
    _version, _system, saved = (read_pickle(content) for _ in range(3))
    return saved


class _Interpreter:
    """A pickle may share or nest its values without end, so the copy is counted."""

    def __init__(self, stored: set[str] | None) -> None:
        self._stored, self._left = stored, MAX_VALUES
        self._open: set[int] = set()

    def value(self, x: object) -> object:
        self._left -= 1
        if self._left < 0:
            raise PackError(f"its pickle holds more than {MAX_VALUES:,} values")
        if isinstance(x, Name) or id(x) in self._open or len(self._open) > MAX_DEPTH:
            return Instance("", {})
        if not isinstance(x, dict | list | tuple | Made):
            return x
        self._open.add(id(x))
        try:
            if isinstance(x, Made):
                return self._made(x)
            if isinstance(x, dict):
                return {key: self.value(item) for key, item in x.items()}
            return type(x)(map(self.value, x))
        finally:
            self._open.remove(id(x))

    def _made(self, made: Made) -> object:
        dotted = made.maker.dotted if isinstance(made.maker, Name) else ""
        match dotted, made.arguments:
            case "torch._utils._rebuild_tensor" | "torch._utils._rebuild_tensor_v2", (storage, at, shape, *_):
                kind, data = self._storage(storage, at)
                return Saved(_STORAGES.get(kind, "?"), _sizes(shape), data)
            case "torch._utils._rebuild_tensor_v3", (storage, at, shape, _, _, _, Name(dtype), *_):
                return Saved(dtype.removeprefix("torch."), _sizes(shape), self._storage(storage, at)[1])
            case "torch._utils._rebuild_parameter" | "torch._utils._rebuild_parameter_with_state", (data, *_):
                return self.value(data)
            case "torch._tensor._rebuild_from_type_v2", (maker, _, arguments, *_):
                return self.value(Made(maker, arguments))
        fields = self.value(made.state if isinstance(made.state, dict) else made.entries)
        return Instance(dotted, fields if isinstance(fields, dict) else {})

    def _storage(self, storage: object, offset: object) -> tuple[str, str]:
        """The kind of the storage, and a name for that place in it."""
        match storage, offset:
            case Made(None, ("storage", Name(kind), str(key), *_)), int(start) if are_sizes([start]):
                if self._stored is not None and key not in self._stored:
                    raise PackError(f"the archive lacks the data {key!r:.40} of a tensor")
                return kind.removeprefix("torch.").removesuffix("Storage"), f"{key}+{start}"
        raise PackError("a tensor has no storage")


def _sizes(shape: object) -> tuple[int, ...]:
    if isinstance(shape, tuple) and len(shape) <= MAX_RANK and are_sizes(shape):
        return shape
    raise PackError("a tensor has a missing, negative or absurd shape")


def _weights(saved: object) -> dict[str, Saved]:
    if not isinstance(saved, dict):
        return _flattened(saved, "")
    own = {str(name): x for name, x in saved.items() if isinstance(x, Saved)}
    # An optimizer's state goes by numbers, so it offers no candidate.
    candidates = [
        own,
        *(_weights(x) for key, x in saved.items() if isinstance(key, str) and isinstance(x, dict | Instance)),
    ]
    return max(candidates, key=len)


def _flattened(x: object, path: str) -> dict[str, Saved]:
    """The tensors of a whole module that was pickled, under their paths in its state dict."""
    if isinstance(x, Saved):
        return {path or "tensor": x}
    members = x.fields if isinstance(x, Instance) else x if isinstance(x, dict) else {}
    if "_parameters" in members:
        members = {name: members.get(name) for name in _MODULE_PARTS}
    return {
        name: saved
        for key, member in members.items()
        for name, saved in _flattened(
            member, path if key in _MODULE_PARTS else f"{path}.{key}".lstrip(".")
        ).items()
    }
