"""When analyses have to halt: at a time limit, or at Ctrl-C. Each then ends with what it knows."""

import contextlib
import functools
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator

from ramekin.engine import Solver

# Signals belong to the whole process, and so does this.
_solving: set[Solver] = set()
_interrupted = False


def after(seconds: float | None) -> float:
    """The moment at which so much time will have passed. Other processes can tell it too."""
    return math.inf if seconds is None else time.monotonic() + seconds


def has_passed(moment: float) -> bool:
    return _interrupted or time.monotonic() >= moment


@contextlib.contextmanager
def halting(solver: Solver, moment: float) -> Iterator[None]:
    _solving.add(solver)
    solver.run_clock_out_in(0 if _interrupted else moment - time.monotonic())
    try:
        yield
    finally:
        _solving.remove(solver)


@contextlib.contextmanager
def catching_interrupt() -> Iterator[None]:
    """Within this, Ctrl-C halts all analyses. KeyboardInterrupt comes at the end, or with a second one."""
    global _interrupted

    def on_first(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _interrupt()
        # A terminal tells the workers too, but `kill` does not.
        if os.name == "posix" and (processes := sys.modules.get("multiprocessing")):
            for worker in processes.active_children():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(worker.pid, signal.SIGINT)

    before = signal.signal(signal.SIGINT, on_first)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        was_interrupted, _interrupted = _interrupted, False
        if was_interrupted:
            raise KeyboardInterrupt


def worker_setup() -> Callable[[], None]:
    """What a worker process runs first, so that Ctrl-C halts its analyses too."""
    return functools.partial(_serve_as_worker, _interrupted)


def _serve_as_worker(was_interrupted: bool) -> None:
    signal.signal(signal.SIGINT, _interrupt)
    if was_interrupted:
        _interrupt()


def _interrupt(*_: object) -> None:
    global _interrupted
    _interrupted = True
    for solver in _solving:
        solver.run_clock_out_in(0)
