"""The files of a project: which are its entries, and which one a module's name means."""

import fnmatch
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ramekin.errors import InputError
from ramekin.extract import Source
from ramekin.reading import fact_cache
from ramekin.reading.config import load_config
from ramekin.reading.disk import Disk
from ramekin.reading.environments import installed_in
from ramekin.reading.ignores import GitIgnores
from ramekin.reading.layouts import source_folders
from ramekin.reading.libraries import added_libraries
from ramekin.reading.paths import PathName, relative

SKIPPED_FOLDERS = frozenset({"__pycache__", "node_modules", "site-packages"})


class Project:
    def __init__(self, path: PathName, follow: Sequence[str] = ()) -> None:
        given = Path(os.path.abspath(path))  # noqa: PTH100 - symbolic links keep their names
        if not given.exists():
            raise InputError(f"{path}: no such file or folder")
        self.root = given if given.is_dir() else given.parent
        self.only_file = None if given.is_dir() else given
        self.disk = Disk()
        self.import_root = self.disk.above_packages(self.root)
        self.config = load_config(self.root)
        self.source_folders = source_folders(self.root)
        self.followed = {name: installed_in(name, self.root) for name in (*follow, *self.config.follow)}
        self.libraries = added_libraries(self.config.libraries, self.root)

    @property
    def layout(self) -> tuple[object, ...]:
        """What decides an analysis besides the files that it looks at."""
        hints = sorted(self.config.hints.items())
        stubs = fact_cache.stamps([path for library in self.libraries for path in library.stubs])
        folders = self.root, self.import_root, self.source_folders, self.followed
        return *folders, self.config.keras, hints, stubs

    def entry(self, name: PathName) -> Path:
        path = Path(os.path.abspath(self.root / name))  # noqa: PTH100
        if not path.is_file():
            raise InputError(f"{name}: no such entry in {self.root}")
        return path

    def files(self) -> Iterator[Path]:
        """Every Python file and notebook, but not hidden, ignored or in a virtual environment."""
        ignored = GitIgnores(self.root)
        for folder, children, names in os.walk(self.root):
            below = (Path(folder, child) for child in sorted(children))
            children[:] = [
                path.name for path in below if not (_is_skipped(path) or ignored(path, is_folder=True))
            ]
            paths = (Path(folder, name) for name in sorted(names) if name.endswith((".py", ".ipynb")))
            yield from (
                path for path in paths if path.is_file() and not (ignored(path) or self.is_excluded(path))
            )

    def is_excluded(self, path: Path) -> bool:
        """Whether a pattern of the setting `exclude` matches the file or a folder above it."""
        if not self.config.exclude:
            return False
        inner = Path(relative(path, self.config.folder))
        names = [part.as_posix() for part in (inner, *inner.parents[:-1])]
        return any(
            fnmatch.filter(names, pattern.removeprefix("./").rstrip("/")) for pattern in self.config.exclude
        )

    def is_script(self, path: Path) -> bool:
        """A module of a package that merely calls something is imported instead, which does the same."""
        if path.suffix == ".ipynb" or path.name == "__main__.py":
            return True
        try:
            content = self.disk.read(path)
        except OSError:
            return False
        in_package = (path.parent / "__init__.py").is_file()
        if in_package and b"__main__" not in content:
            return False
        has_guard, has_calls = fact_cache.script_signs(content)
        return has_guard or (has_calls and not in_package)

    def search_path(self, entry: Path) -> list[Path]:
        near = [entry.parent, self.root, self.disk.above_packages(entry.parent), self.import_root]
        return list(dict.fromkeys([*near, *self.source_folders]))

    def find(self, name: str, folders: Sequence[Path], is_library: bool) -> Path | None:
        """The file of a module, or the folder of a namespace package, which loses to a library."""
        parts = name.split(".")
        if not all(parts) or any(os.sep in part or "\0" in part for part in parts):
            return None
        if is_library:
            # A library's own examples are better served by its model than by the source above them.
            folders = [
                folder
                for folder in folders
                if folder.is_relative_to(self.root) or self.root.is_relative_to(folder / parts[0])
            ]
        if parts[0] in self.followed:
            folders = [*folders, self.followed[parts[0]]]
        for folder in folders:
            base = folder.joinpath(*parts)
            for candidate in (base / "__init__.py", base.with_name(f"{base.name}.py")):
                if self.disk.is_file(candidate):
                    return candidate
        spaces = (folder.joinpath(*parts) for folder in folders)
        return None if is_library else next(filter(self.disk.is_folder, spaces), None)

    def source(self, path: Path, name: str) -> Source:
        """`path` as the module `name`."""
        dotted = self.dotted_name(path)
        named = dotted if name == "__main__" else name
        is_package = path.is_dir() or path.name == "__init__.py"
        return Source(
            self.relative(path), dotted, name, named if is_package else named.rpartition(".")[0], str(path)
        )

    def relative(self, path: Path) -> str:
        return relative(path, self.root)

    def dotted_name(self, path: Path, start: Path | None = None) -> str:
        start = start or self._top_folder(path)
        parts = Path(os.path.relpath(path if path.is_dir() else path.with_suffix(""), start)).parts
        return ".".join(part for part in parts if part not in ("__init__", "..", ".")) or path.parent.name

    def _top_folder(self, path: Path) -> Path:
        start = self.import_root
        if path.is_relative_to(self.root / "src") and not self.disk.is_file(self.root / "src/__init__.py"):
            start = self.root / "src"
        for name, folder in self.followed.items():
            if path.is_relative_to(folder / name) or path == folder / f"{name}.py":
                start = folder
        return start


def _is_skipped(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name in SKIPPED_FOLDERS or (folder / "pyvenv.cfg").exists()
