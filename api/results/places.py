"""Where instructions stand in the project's source."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ramekin.extract import UnreadableSourceError
from ramekin.extract.notebooks import CELL, code_cells
from ramekin.reading.comments import source_lines
from ramekin.results.values import Context, Value, steps_up
from ramekin.solving.run import Solved


@dataclass(frozen=True, order=True)
class Place:
    """Part of one line. Columns count characters from 1, and `end_column` is the first one after it."""

    file: str
    line: int
    column: int
    end_column: int


@dataclass(frozen=True, order=True)
class Note:
    place: Place
    message: str


def split_cell(file: str) -> tuple[str, int | None]:
    """The path and the number in a name like `train.ipynb:cell 3`; None for any other file."""
    path, _, number = file.rpartition(CELL)
    return (path, int(number)) if path.endswith(".ipynb") and number.isdecimal() else (file, None)


class Sources:
    """The lines of the project's files, read when they are first needed."""

    def __init__(self, root: Path, buffers: Mapping[Path, bytes] | None = None) -> None:
        """`buffers` are what an editor holds for files, in place of what is saved."""
        self.root = root
        self._buffers = buffers or {}
        self._lines: dict[str, list[str]] = {}
        self._cells: dict[str, dict[int, str]] = {}

    def lines(self, file: str) -> list[str]:
        if file not in self._lines:
            try:
                self._lines[file] = self._read(file)
            except (OSError, ValueError, KeyError, UnreadableSourceError):
                self._lines[file] = []
        return self._lines[file]

    def _read(self, file: str) -> list[str]:
        name, cell = split_cell(file)
        path = self.root / name
        if cell is not None and name not in self._cells:
            self._cells[name] = code_cells(self._content(path))
        return source_lines(self._content(path)) if cell is None else self._cells[name][cell].split("\n")

    def _content(self, path: Path) -> bytes:
        return self._buffers[path] if path in self._buffers else path.read_bytes()

    def line(self, file: str, number: int) -> str:
        lines = self.lines(file)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def text(self, place: Place) -> str:
        return self.line(place.file, place.line)[place.column - 1 : place.end_column - 1]

    def shown(self, file: str) -> str:
        """The path from the working folder, so that terminals and CI can find it; outside that, in full."""
        if file.startswith("<") and file.endswith(">"):  # `<call>` is no file
            return file
        path = Path(os.path.normpath(self.root / file))
        return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()

    def place(self, file: str, line: int, start: int | None = None, end: int = 0) -> Place:
        """`start` and `end` count UTF-8 bytes from 0; without them the place runs to the line's ends."""
        text = self.line(file, line).rstrip()
        encoded = text.encode(errors="replace")
        first = (
            len(text) - len(text.lstrip()) if start is None else len(encoded[:start].decode(errors="ignore"))
        )
        last = len(encoded[:end].decode(errors="ignore")) if end else len(text)
        return Place(file, line, first + 1, max(last, first + 1) + 1)


class Atlas:
    """Turns the sites, contexts and values of a solved analysis into places and text."""

    def __init__(self, solved: Solved) -> None:
        self.solver, self.rows = solved.solver, solved.rows
        self.sources = Sources(solved.project.root, solved.project.disk.buffers)

    @functools.cached_property
    def _functions(self) -> dict[str, tuple[str, str]]:
        stubs = {code for (code,) in self.solver.rows("stub")}
        definitions = self.solver.rows("definition")
        return {code: (file, name) for code, _, file, _, name, _ in definitions if code not in stubs}

    @functools.cached_property
    def _instructions(self) -> dict[int, Value]:
        return {row[0]: row[1:] for row in self.solver.rows("instruction") if row[1] in self._functions}

    @functools.cached_property
    def _settings(self) -> dict[int, Value]:
        return {row[0]: row[1:] for row in self.solver.rows("setting_place")}

    def is_own(self, site: int) -> bool:
        """Whether it is an instruction of the project, not of a stub."""
        return site in self._instructions

    def place(self, site: int) -> Place:
        if site in self._settings:
            return self.sources.place(*self._settings[site])
        code, line, start, end = self._instructions[site]
        return self.sources.place(self._functions[code][0], line, start, end)

    def function(self, site: int) -> str:
        return self._functions[self._instructions[site][0]][1]

    def callers(self, context: Context) -> list[int]:
        """The project's calls that led to a context, innermost first."""
        return [step[1] for step in steps_up(context) if step[0] == "Frame" and self.is_own(step[1])]

    def blame(self, variable: int, context: Context) -> int | None:
        """The project's instruction or setting that made a variable, itself or through stubs."""
        if self.is_own(variable) or variable in self._settings:
            return variable
        if variable not in self._stub_sites:
            return None
        return next(iter(self.callers(context)), None)

    @functools.cached_property
    def _stub_sites(self) -> set[int]:
        return {site for (site,) in self.rows("in_stub")}

    @functools.cached_property
    def _shapes(self) -> dict[Value, str]:
        return dict(self.rows("shape_text"))

    def shape_text(self, shape: Value) -> str:
        return self._shapes.get(shape, "...")

    @functools.cached_property
    def _sizes(self) -> dict[Value | None, str]:
        return dict(self.rows("size_text"))

    def size_text(self, size: Value | None) -> str:
        return self._sizes.get(size, "?")

    def tensor_text(self, tensor: Value) -> str:
        return f"{tensor[2]} {self.shape_text(tensor[3])}"

    @functools.cached_property
    def _descriptions(self) -> dict[Value, str]:
        return dict(self.rows("description"))

    def description(self, value: Value) -> str:
        """As in `points_to`."""
        return self._descriptions.get(value, str(value[1]) if value[0] == "Int" else "no tensor")

    @functools.cached_property
    def _gaps(self) -> dict[int, tuple[str, str]]:
        return {site: (cause, detail) for site, cause, detail in sorted(self.rows("gap_at"), reverse=True)}

    def gap(self, site: int) -> tuple[str, str] | None:
        """The cause and detail of what was lost at a site."""
        return self._gaps.get(site)
