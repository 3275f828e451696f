"""The folders in which packages are installed: in the active environment, the project's, or ours."""

import os
import sys
from pathlib import Path

from ramekin.errors import InputError

LAYOUTS = ("lib/python3*/site-packages", "Lib/site-packages")


def package_folders(root: Path) -> list[Path]:
    active = [os.environ[name] for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name)]
    prefixes = [*map(Path, active), root / ".venv", root / "venv"]
    environments = [found for prefix in prefixes for layout in LAYOUTS for found in prefix.glob(layout)]
    return list(dict.fromkeys([*environments, *(Path(entry).absolute() for entry in sys.path if entry)]))


def installed_in(package: str, root: Path) -> Path:
    for folder in package_folders(root):
        if package.isidentifier() and ((folder / package).is_dir() or (folder / f"{package}.py").is_file()):
            return folder
    raise InputError(f"cannot follow {package}: no top-level package of that name is installed")
