"""What the analysis of one part gave, kept for as long as the files that it looked at stay the same."""

import dataclasses
import functools
import io
import pickle
import sys
import zlib
from pathlib import Path
from typing import Any

import ramekin
from ramekin import rules
from ramekin.engine import _core, cache
from ramekin.reading import fact_cache
from ramekin.reading.disk import Disk, Sightings


def name_of(*deciding: object) -> str:
    return cache.key("part", _version(), ascii(deciding))


def load(name: str, disk: Disk) -> Any:
    """None unless there is an entry that still holds."""
    if stored := cache.load(name):
        records = _Records(io.BytesIO(zlib.decompress(stored)))
        try:
            return records.load() if disk.still_shows(records.load()) else None
        except pickle.UnpicklingError:
            return None
    return None


def store(name: str, sightings: Sightings, answer: object) -> None:
    content = io.BytesIO()
    writer = pickle.Pickler(content)
    writer.dump(sightings)
    writer.dump(answer)
    cache.store(name, zlib.compress(content.getvalue(), 1))


class _Records(pickle.Unpickler):
    """Builds plain data and Ramekin's own records, and can call nothing else."""

    def find_class(self, module: str, name: str) -> type:
        found = getattr(sys.modules.get(module), name, None) if module.startswith("ramekin.") else None
        if isinstance(found, type) and (dataclasses.is_dataclass(found) or issubclass(found, tuple)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name}")


@functools.cache
def _version() -> str:
    sources = [
        *Path(ramekin.__file__).parent.rglob("*.py"),
        *rules.FOLDER.rglob("*.pyi"),
        Path(_core.__file__),
    ]
    return cache.digest(ascii([fact_cache.extractor_version(), *fact_cache.stamps(sorted(sources))]).encode())
