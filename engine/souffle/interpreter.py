"""Runs Soufflé's interpreter in a temporary folder, with rows in CSV files."""

import re
import tempfile
from pathlib import Path
from typing import Any

from ramekin.engine.souffle.bridge import Tables
from ramekin.engine.souffle.tool import Souffle, run_souffle
from ramekin.engine.souffle.translation import Translation

# Soufflé writes a quote inside a symbol as \"" and everything else as it is, which no CSV reader expects.
CELL = re.compile(r'"((?:\\""|[^"])*)"|([^,\n]+)')


def interpret(souffle: Souffle, translation: Translation, facts: Tables, outputs: list[str]) -> Tables:
    with tempfile.TemporaryDirectory(prefix="ramekin-") as name:
        folder = Path(name)
        for table, rows in facts.items():
            text = "".join(",".join(map(_cell, row)) + "\n" for row in rows)
            (folder / f"{table}.facts").write_bytes(text.encode("utf-8", "surrogatepass"))
        run_souffle(souffle, translation.text(outputs), folder, *translation.options)
        tables = translation.bridge.tables("out", outputs)
        return {
            table: _rows((folder / f"{table}.csv").read_bytes(), kinds) for table, kinds in tables.items()
        }


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "backslashreplace")


def _cell(value: object) -> str:
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else repr(value)


def _rows(data: bytes, kinds: tuple[str, ...]) -> list[tuple[Any, ...]]:
    cells = [number or symbol.replace('\\""', '"') for symbol, number in CELL.findall(_decode(data))]
    readers = [{"symbol": str, "float": float}.get(kind, int) for kind in kinds]
    return list(zip(*(map(read, cells[i :: len(kinds)]) for i, read in enumerate(readers)), strict=True))
