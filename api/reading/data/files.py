"""Finding the files that a program names, and keeping within the project and the limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ramekin.reading.project import Project

LARGEST_DATA_FILE = 2 << 20


class NotReadError(Exception):
    """A file is left alone. The message goes on from its name, as in "is absent"."""


class DamagedFileError(Exception):
    def __init__(self, file: str, reason: str) -> None:
        super().__init__(reason)
        self.file = file


@dataclass(frozen=True)
class Files:
    """The project's files, as a program sees them whose working directory is one of `bases`."""

    project: Project
    bases: Sequence[Path]

    def inside(self, base: Path, name: str) -> Path | None:
        """The path that `name` means, unless the program would reach outside the project for it."""
        try:
            real, top = (
                Path(self.project.disk.resolved(one)) for one in (base / name, self.project.import_root)
            )
        except (OSError, ValueError, RuntimeError):
            return None
        return self.project.import_root / real.relative_to(top) if real.is_relative_to(top) else None

    def paths(self, name: str) -> list[Path]:
        return [path for base in self.bases if (path := self.inside(base, name))]

    def find(self, name: str, is_folder: bool = False) -> Path:
        disk, paths = self.project.disk, self.paths(name)
        for path in filter(disk.is_folder if is_folder else disk.is_file, paths):
            return path
        raise NotReadError("is absent" if paths else "lies outside the project")

    def content(self, path: Path) -> bytes:
        if self.project.disk.size(path) > LARGEST_DATA_FILE:
            raise NotReadError(f"is larger than {LARGEST_DATA_FILE >> 20} MiB")
        return self.project.disk.read(path)

    def for_header(self, name: str) -> Path:
        """A file of any size, of which the caller reads a bounded part."""
        path = self.find(name)
        self.project.disk.stamp(path)
        return path
