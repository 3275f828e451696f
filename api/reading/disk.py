"""The files that an analysis looks at. What it saw is kept, to tell later whether it would see the same."""

import contextlib
import itertools
import os
from pathlib import Path

from ramekin.engine import cache

Sightings = dict[tuple[str, str], object]
MOST_ENTRIES = 25_000


class Disk:
    def __init__(self) -> None:
        self.buffers: dict[Path, bytes] = {}
        """What an editor holds for files, in place of what is saved."""
        self.seen: Sightings = {}

    def is_file(self, path: Path) -> bool:
        # Unlike Path, os.path tolerates names that are too long.
        answer = self.seen["is_file", str(path)] = path in self.buffers or os.path.isfile(path)  # noqa: PTH113
        return answer

    def is_folder(self, path: Path) -> bool:
        answer = self.seen["is_folder", str(path)] = os.path.isdir(path)  # noqa: PTH112
        return answer

    def resolved(self, path: Path) -> str:
        """Where its symbolic links lead."""
        answer = self.seen["resolved", str(path)] = os.path.realpath(path)
        return answer

    def size(self, path: Path) -> int:
        answer = self.seen["size", str(path)] = path.stat().st_size
        return answer

    def stamp(self, path: Path) -> tuple[int, int]:
        """Stands for the contents of a file that may be too large to read."""
        answer = self.seen["stamp", str(path)] = (status := path.stat()).st_size, status.st_mtime_ns
        return answer

    def entries(self, folder: Path) -> tuple[str, ...]:
        """The sorted names in a folder, with `/` after those of folders; none if there are very many."""
        with os.scandir(folder) as scan:
            names = [entry.name + "/" * entry.is_dir() for entry in itertools.islice(scan, MOST_ENTRIES + 1)]
        answer = self.seen["entries", str(folder)] = (
            tuple(sorted(names)) if len(names) <= MOST_ENTRIES else ()
        )
        return answer

    def read(self, path: Path) -> bytes:
        """A folder, which is a namespace package, reads as empty."""
        self.seen["read", str(path)] = None
        content = self.buffers.get(path)
        if content is None:
            content = b"" if path.is_dir() else path.read_bytes()
        self.seen["read", str(path)] = cache.digest(content)
        return content

    def above_packages(self, folder: Path) -> Path:
        """The nearest folder, from this one up, that is no package."""
        while self.is_file(folder / "__init__.py") and folder != folder.parent:
            folder = folder.parent
        return folder

    def still_shows(self, sightings: Sightings) -> bool:
        for (look, name), answer in sightings.items():
            if (look, name) not in self.seen:
                with contextlib.suppress(OSError):
                    getattr(self, look)(Path(name))
            if self.seen.get((look, name)) != answer:
                return False
        return True
