"""Finds the `souffle` command, and runs it and the C++ compiler."""

import functools
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ramekin.engine.errors import DatalogError, one_line

PLAN = re.compile(r"\.plan [\d:(), ]+$")
REFUSED_PLAN = re.compile(r"^Error: .*execution (?:plan|order).* at line (\d+)$", re.MULTILINE)


class ToolFailed(DatalogError):
    def __init__(self, name: str, status: int, log: str) -> None:
        self.log = log
        lines = log.splitlines()
        first = next((i for i, line in enumerate(lines) if "error" in line.lower()), 0)
        super().__init__(
            one_line(f"{name} failed with status {status}: {' '.join(lines[first : first + 2])}")
        )


class Souffle(NamedTuple):
    command: Path
    version: str


def find_souffle() -> Souffle:
    command = shutil.which("souffle")
    if command is None:
        raise DatalogError(
            "this engine needs Soufflé, but there is no `souffle` on PATH; the native engine needs nothing"
        )
    return _inspect(Path(command).resolve())


@functools.cache
def _inspect(command: Path) -> Souffle:
    version = call([command, "--version"], Path())
    if "Word size: 32" in version:
        raise DatalogError(f"{command} has 32-bit numbers; a build with SOUFFLE_DOMAIN_64BIT is needed")
    return Souffle(command, version)


def run_souffle(souffle: Souffle, text: str, folder: Path, *options: str) -> None:
    """Saves `text` as program.dl and gives it to Soufflé.

    Soufflé checks plans after it has simplified the rules, so it may refuse some. Those are left out.
    """
    lines = text.split("\n")
    while True:
        (folder / "program.dl").write_bytes("\n".join(lines).encode())
        try:
            call([souffle.command, "--no-preprocessor", "--no-warn", *options, "program.dl"], folder)
            return
        except ToolFailed as failure:
            numbers = {int(number) - 1 for number in REFUSED_PLAN.findall(failure.log)}
            before, lines = (
                lines,
                [PLAN.sub("", line) if i in numbers else line for i, line in enumerate(lines)],
            )
            if lines == before:
                raise


def call(command: Sequence[str | Path], folder: Path) -> str:
    name = Path(command[0]).name
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        raise DatalogError(f"cannot run {name}: {error.strerror}") from None
    if done.returncode:
        raise ToolFailed(name, done.returncode, done.stderr.decode(errors="replace"))
    return done.stdout.decode(errors="replace")
