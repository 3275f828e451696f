"""Dividing an analysis into pieces that each have a budget. The number of cores has no say in it."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ramekin.analysis import Starts
from ramekin.project import IMPORTED_PACKAGE, Project

SHARE_BYTES = 300_000
TENSOR_PACKAGES = frozenset(b"einops jax keras numpy scipy sklearn tensorflow tf_keras torch".split())


class Division(NamedTuple):
    scripts: list[Starts]
    shares: list[Starts]
    """The other files, for what no script reaches."""


def divide(project: Project, starts: Starts) -> Division:
    scripts = list(starts.scripts)
    is_plain = len(_shares(starts.covered)) > 1 and not any(_has_tensors(project, p) for p in starts.covered)
    # The modules of a large package often end in a demonstration. With no shapes to find there, it is not
    # worth importing the package anew for each.
    demos = {path for path in scripts if is_plain and _is_in_package(path)}
    scripts = [path for path in scripts if path not in demos]
    apart = set(scripts)
    shares = _shares([path for path in starts.covered if path not in apart])
    return Division(
        [
            replace(starts, scripts=[path], covered=[path] if starts.covered else [], is_hasty=is_plain)
            for path in scripts
        ],
        [
            Starts(
                argv=starts.argv,
                covered=share,
                is_share=len(shares) > 1,
                demos=[path for path in share if path in demos],
            )
            for share in shares
        ],
    )


def _shares(files: Sequence[Path]) -> list[list[Path]]:
    """Runs of files of about equal size. Neighbours tend to import the same modules."""
    sizes = [path.stat().st_size + 1 for path in files]
    total = sum(sizes)
    count = math.ceil(total / SHARE_BYTES)
    shares: dict[int, list[Path]] = defaultdict(list)
    for path, end in zip(files, itertools.accumulate(sizes), strict=True):
        shares[(end - 1) * count // total].append(path)
    return list(shares.values())


def _has_tensors(project: Project, path: Path) -> bool:
    try:
        imported = IMPORTED_PACKAGE.findall(project.read(path))
    except OSError:
        return False
    return path.suffix == ".ipynb" or not TENSOR_PACKAGES.isdisjoint(imported)


def _is_in_package(path: Path) -> bool:
    return path.with_name("__init__.py").is_file()
