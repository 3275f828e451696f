"""The columns of a table, as pandas reads them from all of a small file or the start of a large one."""

import io
import re
import warnings
from typing import TYPE_CHECKING, Any

from ramekin.errors import require
from ramekin.reading.data.files import LARGEST_DATA_FILE, Files, NotReadError

if TYPE_CHECKING:
    from pandas import DataFrame, Series

# Of a wider table, only so many columns at each end are told by name.
WIDEST, ENDS = 64, 8
MOST_CELLS = 500_000
COMPRESSED = (".gz", ".bz2", ".zip", ".xz", ".zst", ".tar")
# A longer separator is a regular expression, and one that could take long to match is not tried.
PLAIN_SEPARATOR = re.compile(r"[^*+(){}]*[*+]?[^*+(){}]*")


def csv_table(files: Files, name: str, **options: Any) -> dict[str, object]:
    import pandas

    if not PLAIN_SEPARATOR.fullmatch(options.get("sep") or ""):
        raise NotReadError("has a pattern for a separator")
    sample, is_whole = _sample(files, name)
    if not is_whole:
        options.pop("skipfooter", None)
    with warnings.catch_warnings(action="ignore"):
        frame = pandas.read_csv(io.BytesIO(sample), **options)
    is_whole = is_whole or len(frame) == options.get("nrows")
    return _described(frame, len(frame) if is_whole else None, is_whole)


def parquet_table(files: Files, name: str, columns: list[str] | None = None) -> dict[str, object]:
    path = files.for_header(name)
    parquet = require("pyarrow.parquet", "batch")
    with parquet.ParquetFile(path) as file:
        rows = file.metadata.num_rows
        sizes = (file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
        is_whole = rows * file.metadata.num_columns <= MOST_CELLS and sum(sizes) <= LARGEST_DATA_FILE
        table = file.read(columns) if is_whole else file.read_row_groups([], columns)
        return _described(table.to_pandas(), rows, is_whole)


def text_array(files: Files, name: str, reader: str, **options: Any) -> list[int | None]:
    """The rows and columns that NumPy's `loadtxt` or `genfromtxt` finds."""
    import numpy

    sample, is_whole = _sample(files, name)
    read = numpy.loadtxt if reader == "loadtxt" else numpy.genfromtxt
    with warnings.catch_warnings(action="ignore"):
        rows, columns = read(io.BytesIO(sample), dtype=object, ndmin=2, **options).shape
    return [rows if is_whole or rows == options.get("max_rows") else None, columns]


def _sample(files: Files, name: str) -> tuple[bytes, bool]:
    """The whole file, or its first lines."""
    path = files.for_header(name)
    if name.endswith(COMPRESSED):
        raise NotReadError("is compressed")
    with path.open("rb") as file:
        start = file.read(LARGEST_DATA_FILE + 1)
    if len(start) <= LARGEST_DATA_FILE:
        return start, True
    end = max(start.rfind(b"\n"), start.rfind(b"\r")) + 1
    # A quoted field may hold line breaks.
    quotes = start.count(b'"', 0, end)
    while quotes % 2:
        earlier = start.rfind(b"\n", 0, start.rfind(b'"', 0, end)) + 1
        quotes, end = quotes - start.count(b'"', earlier, end), earlier
    if not end:
        raise NotReadError("has lines that are too long")
    return start[:end], False


def _described(frame: "DataFrame", rows: int | None, is_whole: bool) -> dict[str, object]:
    names = list(frame.columns)
    if frame.columns.nlevels > 1 or frame.index.nlevels > 1 or len(set(names)) < len(names):
        raise NotReadError("has nested or repeated labels")
    told = names if len(names) <= WIDEST else [*names[:ENDS], *names[-ENDS:]]
    kinds = dict(zip(names, (_kind(dtype, is_whole) for dtype in frame.dtypes), strict=True))
    others = {kind for name, kind in kinds.items() if name not in told}
    return {
        "rows": rows,
        "columns": {name: [kinds[name], _distinct(frame[name]) if is_whole else None] for name in told},
        "more": len(names) - len(told),
        "kind": others.pop() if len(others) == 1 else "?",
        "is_full": is_whole and not frame.isna().any(axis=None),
    }


def _kind(dtype: Any, is_whole: bool) -> str:
    """One empty cell further down would make floats of integers, and objects of truth values."""
    if dtype.name == "str":
        return "text"
    if dtype.name in ("object", "category"):
        return str(dtype.name)
    if dtype.kind == "M":
        return "time"
    is_plain = dtype.name.islower() and dtype.name.isalnum()
    return str(dtype.name) if is_plain and (dtype.kind == "f" or (is_whole and dtype.kind in "iub")) else "?"


def _distinct(column: "Series[Any]") -> int | None:
    try:
        return column.nunique()
    except TypeError:  # cells that hold lists
        return None
