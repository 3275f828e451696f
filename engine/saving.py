"""Writing a file so that no reader sees half of it, and no file of another kind is lost."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

START_BYTES = 4096


def refuse_other_kind(path: Path, kind: str, is_of_kind: Callable[[bytes], bool]) -> None:
    """Raises FileExistsError if `path` is a file whose start `is_of_kind` does not recognise."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(START_BYTES).removeprefix(b"\xef\xbb\xbf")
    if start.strip() and not is_of_kind(start):
        raise FileExistsError(f"{path} is not {kind}, and is left as it is; remove it or choose another name")


@contextlib.contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` only once the block has ended well."""
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, and a folder gets the system's own error.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Parquet readers pass over names that begin with a dot.
    partial = target.with_name(f".ramekin-{os.urandom(6).hex()}")
    try:
        with partial.open("xb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
