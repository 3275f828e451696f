"""The error for input that Ramekin cannot use."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """A path, option or setting is unusable. The message is one line that names the cause."""


def require(module: str, extra: str) -> ModuleType:
    """Import a package that only an optional extra installs."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(
            f"this needs {module}; install it with: pip install '.[{extra}]' in Ramekin's folder"
        ) from None
