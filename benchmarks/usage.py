"""What a command costs, with all the processes that it starts."""

import contextlib
import functools
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


class Usage(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.clock:.1f} s, {self.cpu:.1f} CPU s, {self.megabytes:,.0f} MB"


def measure(
    command: list[str],
    runs: int = 1,
    folder: Path | None = None,
    statuses: tuple[int, ...] = (0,),
    limit: float | None = None,
) -> Usage:
    """The run with the least CPU time. One that passes the limit in seconds raises `TimeoutError`."""
    return min(_run(command, folder, statuses, limit) for _ in range(runs))


def _run(command: list[str], folder: Path | None, statuses: tuple[int, ...], limit: float | None) -> Usage:
    together, has_ended, began = 0, threading.Event(), time.monotonic()

    def watch() -> None:
        nonlocal together
        while not has_ended.wait(0.1):
            with contextlib.suppress(psutil.Error):
                now = sum(child.memory_info().rss for child in psutil.Process().children(recursive=True))
                together = max(together, now)
            if limit and time.monotonic() - began > limit:
                process.kill()

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors)
        threading.Thread(target=watch, daemon=True).start()
        _, status, used = os.wait4(process.pid, 0)
        has_ended.set()
        process.returncode, clock = os.waitstatus_to_exitcode(status), time.monotonic() - began
        output.seek(0)
        errors.seek(0)
        printed, complaints = output.read(), errors.read()
    if limit and clock > limit:
        raise TimeoutError
    if process.returncode not in statuses or "Traceback (most recent" in complaints:
        sys.exit(f"{shlex.join(command)} failed:\n{complaints}")
    megabytes = max(together / 2**20, used.ru_maxrss / MEGABYTE)
    return Usage(used.ru_utime + used.ru_stime, clock, megabytes, printed)


@functools.cache
def _compiled_rules() -> tempfile.TemporaryDirectory[str]:
    cache = tempfile.TemporaryDirectory()
    os.environ["RAMEKIN_CACHE"] = cache.name
    (empty := Path(cache.name, "empty.py")).touch()
    measure([sys.executable, "-m", "ramekin", "analyze", str(empty)])
    return cache


@contextlib.contextmanager
def empty_cache() -> Iterator[None]:
    """It holds the compiled rules, and nothing of any project."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["RAMEKIN_CACHE"] = shutil.copytree(_compiled_rules().name, cache, dirs_exist_ok=True)
        yield
