"""What the editor shows for one file or notebook. It is worked out in a process that can be killed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from ramekin.engine import DatalogError
from ramekin.errors import InputError
from ramekin.presenting.costs import as_sentence
from ramekin.presenting.signatures import annotations
from ramekin.reading.project import Project
from ramekin.results.contracts import contracts
from ramekin.results.costs import costs_of
from ramekin.results.findings import Finding, builtin_findings, gathered, unsilenced
from ramekin.results.functions import functions_of, joined_functions
from ramekin.results.mentions import MENTIONS, Mention, mentions
from ramekin.results.places import Atlas, Sources, split_cell
from ramekin.solving.library_faults import refuse_faulty_libraries
from ramekin.solving.parts import Request
from ramekin.solving.run import Solved
from ramekin.solving.starts import Starts

# A script that restores a saved model leaves most sizes unknown.
RESTORES_MODEL = re.compile(rb"\b(?:torch\.load|load_model|from_pretrained)\(")
Line = tuple[str, int]
"""A file or cell, and a line's number in it."""


class Subject(NamedTuple):
    root: Path
    path: Path
    buffers: dict[Path, bytes]

    def request(self) -> Request:
        project = Project(self.root)
        refuse_faulty_libraries(project)
        project.disk.buffers = self.buffers
        return Request(
            project, Starts(_scripts(project, self.path), covered=[self.path]), project.config.rules
        )


class Snapshot(NamedTuple):
    file: str
    mentions: list[Mention]
    findings: list[Finding]
    """Those in the file, and those elsewhere that one of its calls leads to."""
    contracts: dict[Line, list[str]]
    annotations: dict[Line, dict[str, str]]
    lines: dict[str, list[str]]
    """The text that the places refer to, by file or cell."""


def send(pipe: Connection, work: Callable[[Subject], object], subject: Subject) -> None:
    try:
        pipe.send(work(subject))
    except (InputError, DatalogError, OSError) as error:
        pipe.send(InputError(str(error)))


def snapshot(subject: Subject) -> Snapshot:
    solved = subject.request().whole()
    project = solved.project
    file, sources = project.relative(subject.path), Sources(project.root, subject.buffers)
    pages = {name for _, _, name, *_ in solved.rows("definition") if split_cell(name)[0] == file}
    every = gathered([builtin_findings(Atlas(solved))], solved, sources)
    found = [
        finding
        for finding in unsilenced(every, project.config, sources)
        if any(place.file in pages for place in finding.stack)
    ]
    # A contract holds for more than this program's calls, so it comes first.
    candidates = [*functions_of(solved, "contract_member"), *functions_of(solved)]
    functions = joined_functions(function for function in candidates if function.file in pages)
    return Snapshot(
        file,
        mentions((row for row in solved.rows(MENTIONS) if row[0] in pages), sources),
        found,
        _by_line(_contracts(solved, pages)),
        {(function.file, function.line): annotations(function)[0] for function in functions},
        {name: sources.lines(name) for name in pages.union(*(finding.files for finding in found))},
    )


def prices(subject: Subject) -> dict[Line, list[str]]:
    """What each model costs where it is called, and each layer where it is made."""
    request = subject.request().priced()
    costs = costs_of(request.whole()) if request.starts.scripts else []
    places = (
        (line, as_sentence(cost, path))
        for cost in costs
        for path, line in [("", (cost.file, cost.line)), *cost.made_at.items()]
    )
    return _by_line((line, text) for line, text in places if text)


def _contracts(solved: Solved, pages: set[str]) -> Iterator[tuple[Line, str]]:
    lines = {(file, name): line for _, _, file, line, name, _ in solved.rows("definition") if file in pages}
    for contract in contracts(solved.rows):
        if contract.file in pages:
            yield (contract.file, lines[contract.file, contract.function]), str(contract)


def _by_line(texts: Iterator[tuple[Line, str]]) -> dict[Line, list[str]]:
    found = defaultdict(list)
    for line, text in dict.fromkeys(texts):
        found[line].append(text)
    return dict(found)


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
