"""Finds the `souffle` command, and runs it and the C++ compiler."""

import functools
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ramekin.engine.errors import DatalogError, one_line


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


def call(command: Sequence[str | Path], folder: Path) -> str:
    name = Path(command[0]).name
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        raise DatalogError(f"cannot run {name}: {error.strerror}") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        first = next((i for i, line in enumerate(lines) if "error" in line.lower()), 0)
        raise DatalogError(
            one_line(f"{name} failed with status {done.returncode}: {' '.join(lines[first : first + 2])}")
        )
    return done.stdout.decode(errors="replace")
