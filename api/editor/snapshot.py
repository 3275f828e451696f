"""What the editor shows for one file. It is worked out in a process of its own, which can be killed."""

import re
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from ramekin.engine import DatalogError
from ramekin.errors import InputError
from ramekin.reading.project import Project
from ramekin.results import slots
from ramekin.results.contracts import contracts
from ramekin.results.findings import Finding, builtin_findings, gathered, unsilenced
from ramekin.results.places import Atlas, Sources
from ramekin.solving.library_faults import refuse_faulty_libraries
from ramekin.solving.parts import Request
from ramekin.solving.run import Solved
from ramekin.solving.starts import Starts

# A script that restores a saved model leaves most sizes unknown.
RESTORES_MODEL = re.compile(rb"\b(?:torch\.load|load_model|from_pretrained)\(")


class Snapshot(NamedTuple):
    slots: list[slots.Slot]
    findings: list[Finding]
    """Those in the file, and those elsewhere that one of its calls leads to."""
    lines: dict[str, list[str]]
    """The text that the places refer to, by file."""
    file: str
    error: str = ""
    contracts: tuple[tuple[int, str], ...] = ()
    """The line of a `def`, and the text of one of its contracts."""


def send_snapshot(pipe: Connection, root: Path, path: Path, buffers: dict[Path, bytes]) -> None:
    try:
        pipe.send(snapshot(root, path, buffers))
    except (InputError, DatalogError, OSError) as error:
        pipe.send(Snapshot([], [], {}, "", str(error)))


def snapshot(root: Path, path: Path, buffers: dict[Path, bytes]) -> Snapshot:
    project = Project(root)
    refuse_faulty_libraries(project)
    project.disk.buffers = buffers
    scripts = _scripts(project, path)
    starts = Starts(scripts, covered=[path])
    solved = Request(project, starts, project.config.rules).whole()
    file, sources = project.relative(path), Sources(project.root, buffers)
    every = gathered([builtin_findings(Atlas(solved))], solved, sources)
    found = [
        finding
        for finding in unsilenced(every, project.config, sources)
        if file in (finding.place.file, *(call.place.file for call in finding.calls))
    ]
    files = {file}.union(*(finding.files for finding in found))
    shown = slots.slots((row for row in solved.rows(slots.MENTIONS) if row[0] == file), sources)
    lines = {name: sources.lines(name) for name in files}
    return Snapshot(shown, found, lines, file, contracts=tuple(_contracts(solved, file)))


def _contracts(solved: Solved, file: str) -> Iterator[tuple[int, str]]:
    places = {name: line for _, _, own, line, name, _ in solved.rows("definition") if own == file}
    for contract in contracts(solved.rows):
        if contract.file == file:
            yield places[contract.function], str(contract)


def _scripts(project: Project, path: Path) -> list[Path]:
    """The file if it is a script, and else the configured entries or one script that imports it."""
    if project.is_script(path):
        return [path]
    if project.config.entries:
        return [project.entry(entry) for entry in project.config.entries]
    names = b"|".join(re.escape(part.encode()) for part in project.dotted_name(path).split("."))
    importing = re.compile(rb"^\s*(?:from|import)\b[^\n#]*\b(?:%b)\b" % names, re.MULTILINE)
    costs = {}
    for other in project.files():
        content = project.disk.read(other)
        if importing.search(content) and project.is_script(other):
            costs[other] = bool(RESTORES_MODEL.search(content)), len(content)
    return sorted(costs, key=costs.__getitem__)[:1]
