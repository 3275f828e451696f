"""Dividing an analysis into pieces that each have a budget. The number of cores has no say in it."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ramekin.solving.starts import Starts

SHARE_BYTES = 200_000


class Division(NamedTuple):
    scripts: list[Starts]
    shares: list[Starts]
    """The other files, for what no script reaches."""


def divide(starts: Starts) -> Division:
    starts = replace(starts, is_part=True)
    if starts.call:
        return Division([starts], [])
    apart = set(starts.scripts)
    shares = _shares([path for path in starts.covered if path not in apart])
    return Division(
        [
            replace(starts, scripts=[path], covered=[path] if starts.covered else [])
            for path in starts.scripts
        ],
        [replace(starts, scripts=(), covered=share) for share in shares],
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
