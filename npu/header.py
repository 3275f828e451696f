"""What every container reader returns, and how a file that is no container is recognised."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

# The rules multiply sizes by small factors, so this keeps their 64-bit arithmetic exact.
MAX_SIZE = 1 << 56
MAX_NAME_LENGTH = 1024
MAX_RANK = 32

DTYPE_BITS = {
    dtype: bits
    for bits, dtypes in {
        4: "F4",
        6: "F6_E2M3 F6_E3M2",
        8: "BOOL U8 I8 F8_E5M2 F8_E4M3 F8_E8M0 F8_E4M3FNUZ F8_E5M2FNUZ",
        16: "I16 U16 F16 BF16",
        32: "I32 U32 F32",
        64: "I64 U64 F64 C64",
    }.items()
    for dtype in dtypes.split()
}
# What safetensors calls the dtypes of NumPy and PyTorch.
SHORT_DTYPES = {
    **{
        f"{name}{bits}": f"{name[0].upper()}{bits}"
        for name in ("int", "uint", "float")
        for bits in (8, 16, 32, 64)
    },
    "bool": "BOOL",
    "bfloat16": "BF16",
    "complex64": "C64",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
}

Listed = tuple[str, str, tuple[int, ...]]

# What reading a damaged zip file raises.
ARCHIVE_ERRORS = (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OverflowError, OSError)

_IMPOSTORS = (
    (b"version https://git-lfs", "a Git LFS pointer, not the file itself; run `git lfs pull`"),
    (b"/annex/objects/", "a git-annex pointer, not the file itself; run `git annex get`"),
    (b"<!doctype html", "an HTML page, probably saved by a failed download"),
    (b"<html", "an HTML page, probably saved by a failed download"),
    (b"<?xml", "an XML page, probably saved by a failed download"),
)


class PackError(ValueError):
    """A file or folder cannot be read. The message is one line that names the cause."""


class Entry(NamedTuple):
    """One tensor of a header. Axes are outermost first; offsets count from the start of the data."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    begin: int
    end: int
    needed_bits: int | None
    """What the shape and dtype take up, or None for an unknown dtype."""


@dataclass
class Header:
    """The header of one container file."""

    format: str
    entries: list[Entry]
    data_bytes: int
    """How many bytes the file really holds after its header."""
    alignment: int = 1
    metadata: dict[str, Any] = field(default_factory=dict)
    ties: dict[str, str] = field(default_factory=dict)
    """For each entry that shares all its data with an earlier one, the name of that."""


@contextmanager
def open_regular(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    """Open a file and give its size. A pipe or device is refused, because reading it could block."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise PackError("not a regular file")
        with path.open("rb") as file:
            yield file, os.fstat(file.fileno()).st_size
    except OSError as error:
        broken_link = isinstance(error, FileNotFoundError) and path.is_symlink()
        raise PackError("a broken symbolic link" if broken_link else error.strerror or str(error)) from error


def refuse_impostor(start: bytes) -> None:
    """Raise if a file's first bytes show that something else was saved in its place."""
    if not start:
        raise PackError("the file is empty")
    text = start.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for signature, description in _IMPOSTORS:
        if text.startswith(signature):
            raise PackError(f"the file is {description}")


def valid_text(text: str) -> str:
    """Spell out lone surrogates, which JSON and file names allow but UTF-8 does not."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def tensor_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise PackError(f"a tensor name has an absurd length of {len(name)}: {name[:40]!r}...")
    return valid_text(name)


def are_sizes(values: Iterable[object]) -> bool:
    return all(type(value) is int and 0 <= value <= MAX_SIZE for value in values)


def element_count(name: str, shape: tuple[int, ...]) -> int:
    count = 1
    for size in shape:
        count *= size or 1
        if count > MAX_SIZE:
            raise PackError(f"tensor {name!r} has an absurd shape {shape}")
    return 0 if 0 in shape else count


def listing(form: str, tensors: Iterable[Listed]) -> Header:
    """The header of a format that has no offsets to check. Its tensors are taken to follow each other."""
    entries, end = [], 0
    for name, long, shape in tensors:
        if len(shape) > MAX_RANK or min(shape, default=0) < 0:
            raise PackError(f"tensor {name!r:.200} has an absurd shape")
        dtype = SHORT_DTYPES.get(long, valid_text(long))
        bits = DTYPE_BITS[dtype] * element_count(name, shape) if dtype in DTYPE_BITS else None
        begin, end = end, end + (bits or 0) // 8
        if end > MAX_SIZE:
            raise PackError("its tensors are of an absurd size")
        entries.append(Entry(tensor_name(name), dtype, shape, begin, end, bits))
    return Header(form, entries, end)
