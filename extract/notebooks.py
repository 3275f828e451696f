"""The Python in a Jupyter notebook. Each cell keeps its own line numbers."""

import ast
import json
import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from ramekin.extract.facts import UnreadableSourceError
from ramekin.extract.parsing import parse

CELL = ":cell "
IS_CODE = {"code": True, "markdown": False, "raw": False, "heading": False}
# These run the rest of their cell, or of their line, as Python.
PYTHON_MAGIC = r"(?:time|timeit|capture|prun)\b"
COMMAND = re.compile(r"(\s*)(?:([\w\s,.()]+=\s*)[!%]|[!%?]|[\w.]+\?\??\s*$)")
INDENTED = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]+[^\s#]")

# In a cell of one line, IPython takes these without their `%`.
AUTOMAGIC = re.compile(
    r"\s*(?:pip|conda|mamba|uv|cd|run|ls|ll|cat|cp|mv|rm|mkdir|rmdir|env|time|timeit|matplotlib|load_ext"
    r"|autoreload) [^\n]*\s*"
)
# The commands that change what later cells see, each with one word after it.
WITH_PATH = re.compile(r"""\s*%(run|cd)(?:\s+-[iq])*\s+(?:"([^"]+)"|'([^']+)'|([^\s$\{-]\S*))\s*""")
WRITES_FILE = re.compile(r"""\s*%%(?:writefile|file)[ \t]+["']?([^\n"']+?)["']?[ \t]*(?=\n)""")


class Cell(NamedTuple):
    number: int
    text: str


def cell_name(file: str, number: int) -> str:
    """What results call a cell. Cells of every kind count, from 1."""
    return f"{file}{CELL}{number}"


def code_cells(content: bytes) -> dict[int, str]:
    """The text of each code cell, by its number."""
    try:
        notebook = json.loads(content)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        texts = {
            number: "".join(cell.get("source", cell.get("input", ""))).replace("\r\n", "\n")
            for number, cell in enumerate(cells, 1)
            if IS_CODE[cell["cell_type"]]
        }
    except json.JSONDecodeError as error:
        raise UnreadableSourceError(error.lineno, f"the notebook is not JSON: {error.msg}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableSourceError(
            1, "the notebook needs a list of cells, each with a known cell_type"
        ) from None
    if not str(language).lower().startswith("python"):
        raise UnreadableSourceError(1, f"the notebook is written in {language}")
    return texts


def notebook_of(cells: Iterable[str | None]) -> bytes:
    """The content of a notebook with these cells of code. None stands for a cell of another kind."""
    listed = [{"cell_type": "raw" if text is None else "code", "source": text or ""} for text in cells]
    return json.dumps({"cells": listed}).encode()


def written_files(content: bytes) -> dict[str, Cell]:
    """The cell that last writes each file, with its command left blank."""
    commands = ((number, text, WRITES_FILE.match(text)) for number, text in code_cells(content).items())
    return {
        posixpath.normpath(found[1]): Cell(number, "\n" * found[0].count("\n") + text[found.end() :])
        for number, text, found in commands
        if found
    }


def parse_cell(text: str) -> ast.Module:
    """Raises SyntaxError if the cell is not Python even without IPython's commands."""
    if re.match(rf"\s*%%(?!{PYTHON_MAGIC})", text):
        return ast.Module([], [])
    try:
        return _parse_indented(text)
    except SyntaxError:
        pass
    if AUTOMAGIC.fullmatch(text):
        text = re.sub(r"^(\s*)", r"\1%", text)
    lines = text.split("\n")
    # Only a line that the parser refuses is a command: `% 2` may well continue an expression.
    for _ in lines:
        try:
            return _parse_indented("\n".join(lines))
        except SyntaxError as error:
            first = min(error.lineno or 1, len(lines)) - 1
            index = next((n for n in (first, *range(len(lines))) if COMMAND.match(lines[n])), None)
            if index is None:
                raise
            _replace_command(lines, index)
    return _parse_indented("\n".join(lines))


def _parse_indented(text: str) -> ast.Module:
    """IPython runs a cell that is indented as a whole. Read as a block, it keeps its columns."""
    if not INDENTED.match(text):
        return parse(text)
    try:
        block, *rest = ast.increment_lineno(parse(f"if 1:\n{text}"), -1).body
    except SyntaxError as error:
        error.lineno = max((error.lineno or 1) - 1, 1)
        raise
    assert isinstance(block, ast.If)
    return ast.Module([*block.body, *block.orelse, *rest], [])


def _replace_command(lines: list[str], index: int) -> None:
    line = lines[index]
    found = COMMAND.match(line)
    assert found
    if timed := re.match(rf"\s*%{PYTHON_MAGIC}(?:\s+-\w\s*\d*)*\s+", line):
        lines[index] = found[1] + line[timed.end() :]
        return
    lines[index] = found[1] + (f"{found[2]}get_ipython()" if found[2] else _as_python(line))
    while line.endswith("\\") and index + 1 < len(lines):
        index += 1
        line, lines[index] = lines[index], ""


def _as_python(command: str) -> str:
    found = WITH_PATH.fullmatch(command)
    if not found:
        # A script that gets arguments may set any variable.
        return "exec(get_ipython())" if re.match(r"\s*%run\b", command) else "pass"
    path = found[2] or found[3] or found[4]
    if found[1] == "cd":
        return f"import os as _os, sys as _sys; _os.chdir({path!r}); _sys.path.insert(0, {path!r})"
    return f"exec(open({path if '.' in posixpath.basename(path) else path + '.py'!r}).read())"
