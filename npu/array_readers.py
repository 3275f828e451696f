"""Read the names, dtypes and shapes in NumPy's `.npz`, and in the HDF5 files of Keras."""

import zipfile
from collections.abc import Iterator
from typing import IO, Any, BinaryIO

from ramekin.npu.header import ARCHIVE_ERRORS, Header, Listed, PackError, listing

HDF5_MAGIC = b"\x89HDF\r\n\x1a\n"
KERAS_WEIGHTS = "model.weights.h5"
MAX_OBJECTS = 200_000


def array_header(file: IO[bytes]) -> tuple[str, tuple[int, ...]]:
    """NumPy's name for the dtype of an `.npy` file, and its shape."""
    import tokenize

    from numpy.lib import format as npy

    try:
        read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read(file)
    except (SyntaxError, tokenize.TokenError, TypeError) as error:
        raise ValueError(f"the header of an array is damaged: {error}") from None
    return "str" if dtype.kind in "SU" else dtype.name if dtype.kind in "biufcO" else "?", shape


def read_npz(file: BinaryIO) -> Header:
    return listing("npz", npz_arrays(file))


def npz_arrays(file: BinaryIO) -> list[Listed]:
    try:
        with zipfile.ZipFile(file) as archive:
            return [
                (name.removesuffix(".npy"), *array_header(archive.open(name))) for name in archive.namelist()
            ]
    except ARCHIVE_ERRORS as error:
        raise PackError(f"the archive is damaged or truncated: {error}") from None


def read_keras(file: BinaryIO) -> Header:
    """An `.h5` file, or a `.keras` archive with one inside."""
    try:
        import h5py
    except ImportError:
        raise PackError("HDF5 can be read only with `pip install 'ramekin[keras]'`") from None
    try:
        is_archive = file.read(2) == b"PK"
        with h5py.File(zipfile.ZipFile(file).open(KERAS_WEIGHTS) if is_archive else file, "r") as root:
            datasets = list(_datasets(h5py, root))
    except (*ARCHIVE_ERRORS, KeyError, TypeError) as error:
        raise PackError(f"the file is damaged or truncated: {error}") from None
    return listing("keras", datasets)


def _datasets(h5py: Any, root: Any) -> Iterator[Listed]:
    """Links to other files are not followed, and an optimizer's variables are left out."""
    pending = [root]
    seen: set[object] = set()
    while pending and len(seen) < MAX_OBJECTS:
        group = pending.pop()
        for name in group:
            if name.startswith("optimizer") or not isinstance(group.get(name, getlink=True), h5py.HardLink):
                continue
            member = group[name]
            if isinstance(member, h5py.Dataset):
                yield member.name.strip("/").replace("/", "."), member.dtype.name, member.shape or ()
            elif isinstance(member, h5py.Group) and member.id not in seen:
                pending.append(member)
            seen.add(member.id)
