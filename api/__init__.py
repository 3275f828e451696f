"""Ramekin: the dtype and shape of every tensor in Python ML code, without running it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ramekin.analysis import analyze, cost
    from ramekin.datalog import solve
    from ramekin.engine import DatalogError
    from ramekin.errors import InputError
    from ramekin.packs import read_pack
    from ramekin.results.result import Result

__version__ = "0.1.0"
__all__ = ["DatalogError", "InputError", "Result", "analyze", "cost", "read_pack", "solve"]

# Each function is imported on first use, so that a command pays only for its own part.
_HOMES = {
    "DatalogError": "ramekin.engine",
    "InputError": "ramekin.errors",
    "Result": "ramekin.results.result",
    "analyze": "ramekin.analysis",
    "cost": "ramekin.analysis",
    "read_pack": "ramekin.packs",
    "solve": "ramekin.datalog",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ramekin' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext ramekin`: from now on, each cell is checked before it runs."""
    importlib.import_module("ramekin.editor.kernel").start(shell)


def unload_ipython_extension(shell: Any) -> None:
    importlib.import_module("ramekin.editor.kernel").stop(shell)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
