"""What `.gitignore` files leave out."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class GitIgnores:
    """The files at and below `root` count. A folder that is asked for by name is never ignored from above."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._spec = functools.cache(_read)

    def __call__(self, path: Path, is_folder: bool = False) -> bool:
        for folder in path.parents[: len(path.parts) - len(self.root.parts)]:
            if spec := self._spec(folder):
                verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
                if verdict is not None:
                    return verdict
        return False


def _read(folder: Path) -> "GitIgnoreSpec | None":
    try:
        lines = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        return None
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except ValueError:
            return False
        return True

    return GitIgnoreSpec.from_lines(filter(is_valid, lines))
