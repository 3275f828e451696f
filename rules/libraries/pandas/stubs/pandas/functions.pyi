from builtins import _name_for, _path_of, _read

import primitive
from pandas import (
    DataFrame,
    Series,
    _exactly,
    _frame,
    _is_numeric,
    _is_one,
    _joined,
    _loose,
    _named_kind,
    _series,
)

__version__ = primitive.some_text

def _table(found, source, names=None, kind="?"):
    """The table that a reader has described, or else one with named sizes."""
    if primitive.sort(found) == "dict":
        rows = primitive.dynamic if found["rows"] is None else found["rows"]
        columns = {name: (*column,) for name, column in found["columns"].items()}
        return _frame(rows, columns, found["more"], found["kind"], found["is_full"])
    name = _name_for("table", source)
    table = _loose(primitive.named(name + ".rows"), primitive.named(name + ".columns"), kind)
    return table if names is None else table[[*names]]

def read_csv(filepath_or_buffer, sep=",", *, delimiter=None, dtype=None, **options):
    if options.get("chunksize") is not None or options.get("iterator"):
        return primitive.unknown("unmodelled", "a table that is read in chunks")
    is_converted = (
        options.pop("converters", None) is not None or options.pop("dtype_backend", None) is not None
    )
    for name in ("low_memory", "memory_map", "date_parser", "engine"):
        options.pop(name, None)
    for name in ("usecols", "names"):
        if primitive.sort(options.get(name)) == "wrapped":
            options[name] = [*options[name]]
    found = _read(filepath_or_buffer, "csv", {"sep": delimiter or sep, **options})
    names = options.get("usecols") or options.get("names")
    is_listed = primitive.sort(names) == "list" and options.get("index_col") is None and "names" in options
    table = _table(
        found, primitive.some_text if options else _path_of(filepath_or_buffer), names if is_listed else None
    )
    if primitive.sort(dtype) == "dict" and table._is_closed:
        dtype = {name: wanted for name, wanted in dtype.items() if name in table}
    table = table._retyped() if is_converted else table
    return table if dtype is None else table.astype(dtype)

def read_table(filepath_or_buffer, sep="\t", **options):
    return read_csv(filepath_or_buffer, sep, **options)

def read_parquet(path, engine=None, columns=None, **options):
    if options:
        return _loose()
    return _table(_read(path, "parquet", {"columns": columns}), primitive.some_text, columns)

def read_excel(io, sheet_name=0, *rest, **options):
    if (
        not _is_one(sheet_name)
        or options.get("chunksize") is not None
        or options.get("typ", "frame") != "frame"
    ):
        return primitive.unknown("unmodelled", "several tables from one file")
    return _table(primitive.unknown("data", "the columns of a table in this format"), primitive.some_text)

def read_json(path_or_buf, *rest, **options):
    return read_excel(path_or_buf, **options)

read_feather = read_sql = read_json

def _is_table(x):
    return primitive.sort(x) == "object" and isinstance(x, DataFrame)

def get_dummies(
    data, prefix=None, *rest, dummy_na=False, columns=None, drop_first=False, dtype=bool, **options
):
    kind, extra = _named_kind(dtype), int(dummy_na) - int(drop_first)
    if primitive.sort(data) == "opaque":
        return _loose()
    if not _is_table(data):
        series = data if primitive.sort(data) == "object" else Series(data)
        return _frame(len(series), {}, series.nunique() + extra, kind, True)
    kinds = {name: column[0] for name, column in data._columns.items()}
    if columns is None and data._is_closed and "?" not in kinds.values():
        columns = [name for name, own in kinds.items() if not _is_numeric(own) and own != "time"]
    names = _exactly(columns)
    if names is None:
        return _loose(len(data))
    rest = data.drop(columns=[*names])
    added = sum([data[name].nunique() + extra for name in names])
    return rest._with(rest._columns) if not names else _widened(rest, added, kind)

def _widened(table, added, kind):
    usual = kind if table._is_closed or table._usual == kind else "?"
    return _frame(len(table), table._columns, table._more + added, usual)

def concat(objs, axis=0, *, join="outer", **options):
    if primitive.sort(objs) not in ("list", "tuple") or not primitive.is_known(len(objs)):
        return primitive.unknown("unmodelled", "pandas.concat of a number of parts that is not known")
    if any([primitive.sort(part) != "object" for part in objs]):
        return primitive.unknown("unmodelled", "pandas.concat of these parts")
    if axis in (1, "columns"):
        # Rows are matched by their labels, and those without a match get NaN.
        return _loose(primitive.dynamic, sum([part.shape[1] if _is_table(part) else 1 for part in objs]))
    rows, first = sum([len(part) for part in objs]), objs[0]
    if not any([_is_table(part) for part in objs]):
        return _series(rows, _joined([part._kind for part in objs]))
    if not all([_is_table(part) and part._is_closed and set(part) == set(first) for part in objs]):
        return _loose(rows)
    return _frame(rows, {name: (_joined([part[name]._kind for part in objs]), None) for name in first})

def merge(*rest, **options):
    return _loose()

crosstab = pivot_table = merge

def _each_becomes(x, kind):
    if primitive.sort(x) == "object" and isinstance(x, (Series, DataFrame)):
        return x._recast(lambda _: kind)
    return primitive.unknown("unmodelled", "this function of pandas, on anything but a table or a column")

def to_datetime(arg, *rest, **options):
    return _series(len(arg), "time") if _is_table(arg) else _each_becomes(arg, "time")

def to_numeric(arg, *rest, **options):
    return _each_becomes(arg, "?")

def cut(x, bins, *rest, **options):
    return (
        primitive.unknown("unmodelled", "the bins of a column")
        if options.get("retbins")
        else _each_becomes(x, "?")
    )

qcut = cut

def isna(obj):
    return primitive.some_bool if _is_one(obj) else _each_becomes(obj, "bool")

isnull = notna = notnull = isna

def factorize(values, *rest, **options):
    return (values if primitive.sort(values) == "object" else Series(values)).factorize()
