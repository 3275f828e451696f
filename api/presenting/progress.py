"""A line on the terminal that shows how far the work has come."""

import shutil
import sys

from ramekin.wording import printable

ERASE = "\r\x1b[K"


class ProgressLine:
    """Shows nothing unless standard error is a terminal."""

    def __init__(self) -> None:
        self._is_shown = False

    def __call__(self, done: int, total: int, file: str) -> None:
        if sys.stderr.isatty():
            text = f"[{done + 1}/{total}] {printable(file)}"[: shutil.get_terminal_size().columns - 1]
            print(ERASE + text, end="", file=sys.stderr, flush=True)
            self._is_shown = True

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_shown:
            print(ERASE, end="", file=sys.stderr, flush=True)
