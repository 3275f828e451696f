"""The extension for IPython. It analyses a cell after a program that makes the live variables again."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ramekin.editor.live import Replica, mentioned_names
from ramekin.engine import DatalogError
from ramekin.errors import InputError
from ramekin.extract.notebooks import cell_name, notebook_of, parse_cell
from ramekin.presenting.text import finding_lines
from ramekin.reading.project import Project
from ramekin.results.findings import builtin_findings, unsilenced
from ramekin.results.places import Atlas, Sources
from ramekin.solving import deadline
from ramekin.solving.parts import Request
from ramekin.solving.starts import Starts
from ramekin.wording import printable_lines

NOTEBOOK = "kernel.ipynb"
SECONDS_FOR_A_CELL = 5
# A replica has neither the devices nor the gradients of what it stands for.
NOT_JUDGED = ("device", "gradient")


class _Cells(Sources):
    def __init__(self, project: Project, titles: Mapping[str, str]) -> None:
        super().__init__(project.root, project.disk.buffers)
        self._titles = titles

    def shown(self, file: str) -> str:
        return self._titles.get(file) or super().shown(file)


class _Checker:
    def __init__(self, shell: Any) -> None:
        self._shell = shell

    def __call__(self, info: Any) -> None:
        try:
            text = errors_in(info.raw_cell, self._shell.user_ns, self._shell.compile.format_code_name)
        except (InputError, DatalogError, OSError) as error:
            text = f"ramekin: {error}"
        if text:
            print(text, file=sys.stderr, flush=True)


def start(shell: Any) -> None:
    shell.events.register("pre_run_cell", _Checker(shell))


def stop(shell: Any) -> None:
    for callback in list(shell.events.callbacks["pre_run_cell"]):
        if isinstance(callback, _Checker):
            shell.events.unregister("pre_run_cell", callback)


def errors_in(cell: str, variables: Mapping[str, object], title_of: Any) -> str:
    """`title_of` is IPython's way to name the cell that a function was defined in."""
    try:
        names = mentioned_names(parse_cell(cell))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""  # IPython tells of that.
    project = Project(Path.cwd())
    pages = [*Replica(variables, project.root).pages(names), ("", cell)]
    path = project.root / NOTEBOOK
    project.disk.buffers = {path: notebook_of(text for _, text in pages)}
    until = deadline.after(project.config.time_limit or SECONDS_FOR_A_CELL)
    found = builtin_findings(Atlas(Request(project, Starts([path]), until=until).whole()))
    titles = {
        cell_name(NOTEBOOK, number): " ".join(title_of(origin) or [origin]) if origin else "live variables"
        for number, (origin, _) in enumerate(pages, 1)
    }
    own = cell_name(NOTEBOOK, len(pages))
    sources = _Cells(project, titles | {own: "this cell"})
    return "\n\n".join(
        printable_lines(finding_lines(finding, sources))
        for finding in unsilenced(found, project.config, sources)
        if finding.code not in NOT_JUDGED and any(place.file == own for place in finding.stack)
    )
