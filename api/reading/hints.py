"""Reads hints from comments, from `[tool.ramekin.hints]` and from `ariadne-types.json`."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ramekin.errors import InputError
from ramekin.extract.notebooks import cell_name, code_cells
from ramekin.reading import stated
from ramekin.reading.comments import source_lines, statements
from ramekin.reading.disk import Disk

SIDECAR = "ariadne-types.json"
COMMENT = re.compile(r"#\s*ramekin:\s*(?!\s|ignore\b)([^#]*)")


class Place(NamedTuple):
    """The bindings that a hint is about: those on a line, or with line 0, all in a function."""

    file: str
    line: int
    function: str
    name: str


class Hint(NamedTuple):
    place: Place
    tensor: stated.Stated
    written_in: tuple[str, int]
    text: str


class InvalidHint(NamedTuple):
    file: str
    line: int
    reason: str


def comment_hints(file: str, content: bytes) -> Iterator[Hint | InvalidHint]:
    """A comment is about the statement that it stands in, which is placed at its first line."""
    if b"ramekin:" not in content:
        return
    if file.endswith(".ipynb"):
        for number, text in code_cells(content).items():
            yield from comment_hints(cell_name(file, number), text.encode(errors="replace"))
        return
    for span, comments in statements(source_lines(content)):
        for line, comment in comments.items():
            if found := COMMENT.search(comment):
                yield from _written(file, span[0], found[1], line)


def configured_hints(hints: Mapping[tuple[str, int], str]) -> Iterator[Hint | InvalidHint]:
    for (file, line), text in hints.items():
        yield from _written(file, line, text, line)


def sidecar_hints(root: Path, disk: Disk, relative: Callable[[Path], str]) -> Iterator[Hint | InvalidHint]:
    """`root` is a folder on the import path, and `relative` gives a file's name in the project."""
    if not disk.is_file(root / SIDECAR):
        return
    try:
        entries = json.loads(disk.read(root / SIDECAR))["types"]
        if not isinstance(entries, list):
            raise TypeError("`types` is not a list")
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f"{root / SIDECAR}: expected an object with a list `types` ({error})") from None
    for number, entry in enumerate(entries, 1):
        try:
            yield _from_sidecar(entry, lambda name: relative(root / name))
        except ValueError as error:
            yield InvalidHint(relative(root / SIDECAR), 1, f"entry {number}: {error}")


def _from_sidecar(entry: object, located: Callable[[str], str]) -> Hint:
    given = entry.items() if isinstance(entry, dict) else ()
    fields = {key: value for key, value in given if value is not None}
    is_text = all(isinstance(value, str) for value in fields.values())
    if not (is_text and fields.keys() >= {"module", "variable"}):
        raise ValueError("it needs `module` and `variable`, and every field must be text")
    dtype, shape = fields.get("dtype", "?").strip().lower(), fields.get("shape", "...")
    if dtype not in {*stated.DTYPES, "?"}:
        raise ValueError(f"`{dtype}` is no dtype")
    place = Place(located(fields["module"]), 0, fields.get("function") or "<module>", fields["variable"])
    text = f"{place.name} = {dtype}[{', '.join(shape.split())}] for {place.file}"
    return Hint(place, stated.Stated("", dtype, stated.spaced_shape(shape)), (located(SIDECAR), 1), text)


def _written(file: str, line: int, text: str, written_at: int) -> Iterator[Hint | InvalidHint]:
    """`float32[N, 3]`, or `x = float32[N, 3]; y = int64[N]`."""
    for part in filter(str.strip, text.split(";")):
        name, _, expression = part.rpartition("=")
        try:
            tensor = stated.tensor(stated.parse_expression(expression))
            yield Hint(Place(file, line, "", name.strip()), tensor, (file, written_at), part.strip())
        except ValueError as error:
            yield InvalidHint(file, written_at, str(error))
