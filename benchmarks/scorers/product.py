"""Run Ramekin in a child process, so that one crash or hang costs one case."""

from __future__ import annotations

import contextlib
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import ramekin

Rows = dict[str, list[dict[str, Any]]]


class Failed(Exception):
    """The analysis raised, crashed or ran out of time."""


def analyze(root: Path, entry: str, relations: list[str], seconds: float, **options: Any) -> Rows:
    def work(pipe: Connection) -> None:
        try:
            result = ramekin.analyze(root, entries=[entry], **options)
            pipe.send({name: result[name].to_dict("records") for name in relations})
        except Exception as error:
            pipe.send(f"{type(error).__name__}: {error}"[:200])

    fork = multiprocessing.get_context("fork")
    ours, theirs = fork.Pipe(duplex=False)
    child = fork.Process(target=work, args=(theirs,))
    child.start()
    theirs.close()
    try:
        answer = ours.recv() if ours.poll(seconds) else f"no answer in {seconds:g} s"
    except EOFError:
        answer = "the process died"
    finally:
        child.kill()
        child.join()
    if isinstance(answer, str):
        raise Failed(answer)
    return answer


def is_present(checkout: Path) -> bool:
    if not checkout.is_dir():
        print(f"{checkout.name}: skipped, since it is not in {checkout.parent}")
    return checkout.is_dir()


@contextlib.contextmanager
def without_drivers(checkout: Path) -> Iterator[Path]:
    """A scratch copy of a repository as its authors left it. A comment on each file defeats cached facts."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "project")
        shutil.copytree(checkout, root, symlinks=True, ignore=shutil.ignore_patterns("driver_*.py", ".git"))
        for path in root.rglob("*.py"):
            if path.is_file() and not path.is_symlink():
                path.write_bytes(path.read_bytes() + f"\n# {Path(scratch).name}\n".encode())
        yield root


def command(root: Path, seconds: float, *words: str) -> str:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "ramekin", *words],
        cwd=root,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        out, problems = child.communicate(timeout=seconds)
    except subprocess.TimeoutExpired:
        os.killpg(child.pid, signal.SIGKILL)
        child.communicate()
        raise Failed(f"no answer in {seconds:g} s") from None
    if not out or child.returncode < 0:
        raise Failed(f"exit status {child.returncode}: {problems.strip()[-200:]}")
    return out


def check(root: Path, seconds: float) -> dict[str, Any]:
    return dict(json.loads(command(root, seconds, "check", ".", "--format", "json")))


def errors(report: dict[str, Any]) -> set[tuple[str, int, str]]:
    return {(f["file"], f["line"], f["code"]) for f in report["findings"] if f["severity"] == "error"}
