"""A file of accepted findings, so that a project can adopt `check` before it has mended them all.

A finding is known by its file, function, code and line of source, and so stays accepted when it moves.
"""

import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ramekin.engine.saving import refuse_other_kind, saving
from ramekin.errors import InputError
from ramekin.reading.paths import relative
from ramekin.results.findings import Finding
from ramekin.results.places import Sources

VERSION = 1


class Entry(NamedTuple):
    file: str
    """Relative to the baseline's folder, so that it does not depend on what was checked."""
    function: str
    code: str
    source: str


def write(path: Path, found: list[Finding], sources: Sources) -> None:
    entries = sorted(_entry(finding, sources, path) for finding in found)
    content = {"version": VERSION, "findings": [entry._asdict() for entry in entries]}
    with saving(path) as file:
        file.write(json.dumps(content, indent=2).encode() + b"\n")


def refuse_other_file(path: Path) -> None:
    """A baseline may be replaced even if a merge has damaged it. The JSON of `check` only starts alike."""

    def is_baseline(start: bytes) -> bool:
        is_damaged_one = re.match(rb'\s*{\s*"version": 1,\s*"findings": \[', start) is not None
        try:
            _read(path)
        except InputError:
            return is_damaged_one and b'"severity"' not in start
        return b'"coverage"' not in start

    refuse_other_kind(path, "a baseline", is_baseline)


def _read(path: Path) -> Counter[Entry]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{path}: no such baseline; make it with --write-baseline") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a baseline: {error}") from None
    if not isinstance(content, dict) or "version" not in content:
        raise InputError(f"{path}: not a baseline: it has no version")
    if content["version"] != VERSION:
        raise InputError(
            f"{path}: this Ramekin reads baselines of version {VERSION}, not {content['version']!r}"
        )
    items = content.get("findings")
    if not isinstance(items, list) or not all(map(_is_entry, items)):
        raise InputError(f"{path}: not a baseline: each of its findings needs {', '.join(Entry._fields)}")
    return Counter(Entry(*(item[field] for field in Entry._fields)) for item in items)


def new_findings(path: Path, found: list[Finding], sources: Sources) -> list[Finding]:
    """Each entry excuses one finding, so a copy of an accepted fault is new."""
    left, new = _read(path), []
    for finding in found:
        entry = _entry(finding, sources, path)
        left[entry] -= 1
        if left[entry] < 0:
            new.append(finding)
    return new


def _is_entry(item: object) -> bool:
    return isinstance(item, dict) and all(isinstance(item.get(field), str) for field in Entry._fields)


def _entry(finding: Finding, sources: Sources, path: Path) -> Entry:
    place = finding.place
    file = relative(sources.root / place.file, path.parent)
    return Entry(file, finding.function, finding.code, " ".join(sources.line(place.file, place.line).split()))
