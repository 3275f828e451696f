"""The folders that model a library. A project adds some by a setting, and a package by an entry point."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ramekin.errors import InputError
from ramekin.reading.environments import package_folders

GROUP = "ramekin.libraries"


class Library(NamedTuple):
    folder: Path

    @property
    def rows(self) -> Path:
        return self.folder / "rows.dl"

    @property
    def stub_root(self) -> Path:
        return self.folder / "stubs"

    @property
    def stubs(self) -> list[Path]:
        return sorted(self.stub_root.rglob("*.pyi"))


def added_libraries(configured: Sequence[Path], root: Path) -> list[Library]:
    folders = dict.fromkeys(folder.resolve() for folder in (*configured, *_advertised(root)))
    return [_checked(Library(folder)) for folder in folders]


def _checked(library: Library) -> Library:
    if not library.folder.is_dir():
        raise InputError(f"{library.folder}: no such library folder")
    for path in sorted(library.stub_root.rglob("*.py")):
        raise InputError(f"{path}:1: the name of a stub must end in .pyi")
    for path in sorted(library.stub_root.glob("*.pyi")):
        raise InputError(f"{path}:1: a stub goes into the folder of its module, such as {path.stem}/")
    if not (library.rows.is_file() or library.stubs):
        raise InputError(f"{library.folder}: a library needs the file rows.dl, or .pyi files under stubs/")
    return library


def _advertised(root: Path) -> Iterator[Path]:
    """Nothing is imported. Where several environments have a package, the first one counts."""
    searched, seen = package_folders(root), set()
    for listing in (found for folder in searched for found in sorted(folder.glob("*-info/entry_points.txt"))):
        # Importing importlib.metadata takes longer than reading all these files.
        if GROUP.encode() not in listing.read_bytes():
            continue
        from importlib.metadata import PathDistribution

        package = PathDistribution(listing.parent)
        for point in package.entry_points.select(group=GROUP):
            if point.name not in seen:
                seen.add(point.name)
                yield _folder_of(point.value, listing, package.read_text("direct_url.json"))


def _folder_of(dotted: str, listing: Path, origin: str | None) -> Path:
    bases = [listing.parents[1]]
    if origin and (record := json.loads(origin)).get("dir_info", {}).get("editable"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        source = Path(url2pathname(urlsplit(record["url"]).path))
        bases += [source, source / "src"]
    for base in bases:
        if (folder := base.joinpath(*dotted.split("."))).is_dir():
            return folder
    lines = listing.read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if text.rstrip().endswith(dotted))
    raise InputError(f"{listing}:{line}: the package has no folder {dotted} for its library")
