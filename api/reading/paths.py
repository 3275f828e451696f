"""Paths as users give them, and as results name them."""

import os
from collections.abc import Sequence
from pathlib import Path

PathName = str | os.PathLike[str]


def listed(paths: Sequence[PathName] | PathName) -> list[PathName]:
    """One path may stand for a list of them."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive of Windows
        return path.as_posix()
