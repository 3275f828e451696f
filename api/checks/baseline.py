"""A file of accepted findings, so that a project can adopt `check` before it has mended them all.

A finding is known by its file, function, code and line of source, and so stays accepted when it moves.
"""

import json
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ramekin.checks.findings import Finding
from ramekin.checks.places import Sources
from ramekin.errors import InputError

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
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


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
    file = Path(os.path.relpath(sources.root / place.file, path.parent)).as_posix()
    return Entry(file, finding.function, finding.code, " ".join(sources.line(place.file, place.line).split()))
