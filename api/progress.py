"""A line on the terminal that shows how far long work has come."""

import sys
import time

QUIET_SECONDS = 1.0


class ProgressLine:
    """Shows nothing for short work, or unless standard error is a terminal."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._began = time.monotonic()
        self._is_shown = False

    def __call__(self, done: int, total: int) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._began > QUIET_SECONDS:
            print(f"\r{done} of {total} {self.noun}", end="", file=sys.stderr, flush=True)
            self._is_shown = True

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
