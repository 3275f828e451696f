"""A table has a dict from the names of columns to their kinds and their counts of distinct values.

`_more` counts further columns, which are all of the kind `_usual` and whose names and places are not known.
"""

from builtins import _surely

import numpy
import primitive
from pandas import Index, Series, _array_of, _cell, _Data, _filled, _is_one, _joined, _kind_of, _series

def _frame(rows, columns, more=0, usual="?", is_full=False):
    is_closed = _surely(more == 0)
    kinds = [kind for kind, _ in columns.values()]
    kind = _joined(kinds if is_closed else [usual, *kinds]) if primitive.is_known(len(kinds)) else "?"
    made = primitive.new_object(DataFrame)
    primitive.set_fields(
        made,
        _rows=rows,
        _columns=columns,
        _more=more,
        _usual=usual,
        _is_closed=is_closed,
        _is_full=is_full,
        _kind=kind,
        __array_value__=_array_of((rows, len(kinds) + more), kind),
    )
    return made

def _loose(rows=primitive.dynamic, width=primitive.dynamic, kind="?"):
    return _frame(rows, {}, width, kind)

def _exactly(labels):
    """The labels as a tuple, or None unless each of them is known."""
    if primitive.sort(labels) in ("opaque", "tensor", "none"):
        return None
    names = (labels,) if _is_one(labels) else (*labels,)
    if not primitive.is_known(len(names)) or len(names) > 64:
        return None
    return (
        names if all([primitive.is_known(name) for name in names]) and len(set(names)) == len(names) else None
    )

def _is_mask(key):
    sort = primitive.sort(key)
    return sort == "tensor" and key.ndim != 0 or sort == "object" and isinstance(key, Series)

def _is_all(key):
    return primitive.sort(key) == "slice" and key.start is None and key.stop is None and key.step is None

def _described(values):
    is_series = primitive.sort(values) == "object" and isinstance(values, Series)
    return _kind_of(values), values._distinct if is_series else None

class DataFrame(_Data):
    def __make__(data=None, index=None, columns=None, dtype=None, copy=None):
        sort = primitive.sort(data)
        if sort == "dict" and columns is None and _exactly(data):
            sized = [len(values) for values in data.values() if not _is_one(values)]
            rows = len(index) if index is not None else sized[0] if sized else primitive.dynamic
            made = _frame(rows, {name: _described(values) for name, values in data.items()})
        elif sort == "tensor" or sort == "object" and isinstance(data, _Data) and columns is None:
            array = numpy.asarray(data)
            made = _loose(len(array), array.shape[1] if array.ndim == 2 else 1, _kind_of(data))
        else:
            made = _loose(len(data) if sort == "list" and index is None else primitive.dynamic)
        if columns is not None:
            made.columns = columns
        return made if dtype is None else made.astype(dtype)

    def _with(self, columns, more=None, is_full=None):
        return _frame(
            self._rows,
            columns,
            self._more if more is None else more,
            self._usual,
            self._is_full if is_full is None else is_full,
        )

    def _taken(self, rows):
        columns = {name: (kind, None) for name, (kind, _) in self._columns.items()}
        return _frame(rows, columns, self._more, self._usual, self._is_full)

    def _recast(self, change, keeps_values=False):
        columns = {
            name: (change(kind), n if keeps_values else None) for name, (kind, n) in self._columns.items()
        }
        return _frame(self._rows, columns, self._more, change(self._usual), keeps_values and self._is_full)

    def _aligned(self, other):
        """Columns are matched by their labels, which a summary of the same table has too."""
        if other.ndim == 1:
            return self if other._labels is not None else _loose(self._rows)
        return (
            self
            if _surely(other._rows == self._rows) and _surely(other.shape[1] == self.shape[1])
            else _loose()
        )

    def _reduced(self, axis, change, options):
        if axis in (1, "columns"):
            return _series(self._rows, change(self._kind))
        if options.get("numeric_only") or axis is None:
            return primitive.unknown("unmodelled", "this summary of a table")
        return _series(self.shape[1], change(self._kind), None, None, False, self.columns)

    # ---- Columns

    @property
    def columns(self):
        names = (*self._columns,) if self._is_closed else primitive.each(primitive.some_text, None)
        return Index(names, self.shape[1])

    @columns.setter
    def columns(self, labels):
        names, width = _exactly(labels), self.shape[1]
        if names is None:
            self._become(self._anonymous(width))
        elif self._is_closed:
            self._become(self._with(dict(zip(names, self._columns.values()))))
        else:
            self._become(self._with(dict.fromkeys(names, (self._any_kind(), None)), 0))

    def keys(self):
        return self.columns

    def __iter__(self):
        return (*self.columns,)

    def __contains__(self, name):
        return name in self.columns

    def _any_kind(self):
        """The kind of a column that could be any of them."""
        kinds = {*[kind for kind, _ in self._columns.values()], *(() if self._is_closed else (self._usual,))}
        return self._kind if len(kinds) == 1 else "?"

    def _anonymous(self, width):
        return _frame(self._rows, {}, width, self._any_kind(), self._is_full)

    def _described(self, name):
        if not primitive.is_known(name):
            return self._any_kind(), None
        return self._columns[name] if self._is_closed else self._columns.get(name, (self._usual, None))

    def _column(self, name):
        return _series(self._rows, *self._described(name), name, self._is_full)

    def _chosen(self, labels):
        names = _exactly(labels)
        if names is None:
            return self._anonymous(len(labels))
        return self._with({name: self._described(name) for name in names}, 0)

    def __getattr__(self, name):
        if not name.startswith("_") and name in self._columns:
            return self._column(name)
        return super().__getattr__(name)

    def __getitem__(self, key):
        if _is_one(key):
            return self._column(key)
        sort = primitive.sort(key)
        if sort == "slice":
            return self._taken(self._column(primitive.some_text)[key]._rows)
        if sort == "list" and _kind_of(key) != "bool" or sort == "object" and isinstance(key, Index):
            return self._chosen(key)
        if _is_mask(key) and _kind_of(key) == "bool":
            return self._some_rows()
        return primitive.unknown("unmodelled", "a table indexed by this key")

    def __setitem__(self, key, values):
        names = None if _is_mask(key) else _exactly(key)
        if names is None:
            self._become(_loose(self._rows, self.shape[1] if _is_mask(key) else primitive.dynamic))
            return
        described = _described(values) if _is_one(key) else (_kind_of(values), None)
        if primitive.sort(values) == "object" and isinstance(values, DataFrame):
            described = values._any_kind(), None
        is_counted = self._is_closed or all([name in self._columns for name in names])
        columns = {**self._columns, **dict.fromkeys(names, described)}
        changed = self._with(columns, None if is_counted else primitive.dynamic, False)
        self._become(changed if self._columns or not self._is_closed else changed._some_rows())

    def __delitem__(self, name):
        self.drop(columns=name, inplace=True)

    def insert(self, loc, column, value):
        self[column] = value
        self._become(self._anonymous(self.shape[1]))

    def assign(self, **columns):
        made = self.copy()
        for name, values in columns.items():
            made[name] = values(made) if primitive.sort(values) == "function" else values
        return made

    def pop(self, name):
        column = self[name]
        del self[name]
        return column

    def drop(self, labels=None, axis=0, index=None, columns=None, errors="raise", **options):
        if labels is not None:
            index, columns = (None, labels) if axis in (1, "columns") else (labels, None)
        kept = self if columns is None else self._without(columns, errors == "raise")
        return self._result(kept if index is None else kept._some_rows(), options)

    def _without(self, labels, are_there):
        names = _exactly(labels)
        if names is None or not are_there and not self._is_closed:
            dropped = 1 if _is_one(labels) else len(labels)
            return self._anonymous(self.shape[1] - dropped if are_there else primitive.dynamic)
        columns = {name: column for name, column in self._columns.items() if name not in names}
        untold = len(names) - (len(self._columns) - len(columns))
        return self._with(columns, 0 if self._is_closed else self._more - untold)

    def rename(self, mapper=None, columns=None, axis=0, **options):
        columns = mapper if axis in (1, "columns") else columns
        if columns is None:
            return self.copy(**options)
        if primitive.sort(columns) != "dict" or _exactly(columns) is None:
            return self._result(self._anonymous(self.shape[1]), options)
        renamed = {columns.get(name, name): column for name, column in self._columns.items()}
        return self._result(self._with(renamed), options)

    def set_index(self, keys, drop=True, **options):
        if not drop or _is_mask(keys):
            return self.copy(**options)
        return self._result(self._without(keys, True), options)

    def reset_index(self, level=None, drop=False, **options):
        return self.copy(**options) if drop else self._result(_loose(self._rows), options)

    def select_dtypes(self, include=None, exclude=None):
        return _loose(self._rows)

    filter = select_dtypes

    def astype(self, dtype, *rest, **options):
        if primitive.sort(dtype) != "dict":
            return super().astype(dtype)
        made = self.copy()
        for name, wanted in dtype.items():
            made[name] = made[name].astype(wanted)
        return made

    # ---- Rows

    @property
    def index(self):
        return _series(self._rows, "?")

    @index.setter
    def index(self, labels): ...
    def dropna(self, axis=0, subset=None, how="any", **options):
        if self._is_full:
            return self.copy(**options)
        return self._result(_loose(self._rows) if axis in (1, "columns") else self._some_rows(), options)

    def iterrows(self):
        return primitive.each((_cell("?"), _Row(self)), self._rows)

    def apply(self, function, axis=0, *rest, **options):
        primitive.expose(function, "unmodelled", "a function that is applied to a table")
        return primitive.unknown("unmodelled", "pandas.DataFrame.apply")

    def map(self, function, *rest, **options):
        self.apply(function)
        return self._retyped()

    def merge(self, *rest, **options):
        return _loose()

    join = pivot = pivot_table = melt = describe = corr = explode = merge

    def eval(self, expr, **options):
        return self._result(_loose(self._rows) if options.get("inplace") else self.apply(None), options)

    def transpose(self):
        return _loose(self.shape[1], self._rows, self._kind)

    T = property(transpose)

    def to_dict(self, *rest, **options):
        return primitive.unknown("data", "the cells of a table")

    @property
    def iloc(self):
        return _Places(self)

    iat = iloc

    @property
    def loc(self):
        return _Labels(self)

    at = loc

class _Row(Series):
    """One row, whose cells keep the kinds of their columns unless all are numbers."""

    def __make__(frame):
        made = primitive.new_object(_Row)
        primitive.set_fields(made, **vars(_series(frame.shape[1], frame._kind)), _frame=frame)
        return made

    def __getitem__(self, key):
        if primitive.sort(key) == "text" and self._kind == "object":
            return _cell(self._frame._described(key)[0])
        return super().__getitem__(key)

    def __getattr__(self, name):
        return (
            self[name]
            if not name.startswith("_") and name in self._frame._columns
            else super().__getattr__(name)
        )

class _Places:
    def __init__(self, frame):
        self.frame = frame

    def __getitem__(self, key):
        rows, columns = key if primitive.sort(key) == "tuple" else (key, slice(None))
        if primitive.sort(rows) == "opaque" or primitive.sort(columns) == "opaque":
            return rows if primitive.sort(rows) == "opaque" else columns
        part = self.frame if _is_all(columns) else self._across(columns)
        if _is_one(rows):
            return _cell(part._kind) if part.ndim == 1 else _Row(part)
        return part.copy() if _is_all(rows) else part._taken(self._count(rows))

    def _count(self, rows):
        return self.frame._rows_at(rows)

    def _across(self, key):
        frame = self.frame
        names = (*frame.columns,)
        if _is_one(key):
            return frame._column(names[key] if frame._is_closed else primitive.some_text)
        if frame._is_closed and primitive.sort(key) in ("slice", "list") and _kind_of(key) != "bool":
            return frame._chosen(names[key] if primitive.sort(key) == "slice" else [names[n] for n in key])
        return frame._anonymous(numpy.empty((frame.shape[1],))[key].shape[0])

    def __setitem__(self, key, value):
        self.frame._become(self.frame._recast(lambda kind: _filled(kind, value)))

class _Labels(_Places):
    def _count(self, rows):
        return len(rows) if primitive.sort(rows) == "list" and _kind_of(rows) != "bool" else primitive.dynamic

    def _across(self, key):
        frame = self.frame
        if primitive.sort(key) != "slice":
            return frame._anonymous(primitive.dynamic) if _is_mask(key) else frame[key]
        if not frame._is_closed:
            return frame._anonymous(primitive.dynamic)
        names = frame.columns
        start, last = [None if name is None else names.get_loc(name) for name in (key.start, key.stop)]
        return frame[names[start : None if last is None else last + 1 : key.step]]

    def __setitem__(self, key, value):
        rows, columns = key if primitive.sort(key) == "tuple" else (key, slice(None))
        frame = self.frame
        if primitive.sort(columns) == "slice":
            super().__setitem__(key, value)
        elif _is_one(columns) and primitive.is_known(columns) and columns in frame._columns:
            frame[columns] = frame[columns]._recast(lambda kind: _filled(kind, value))
        else:
            frame[columns] = _series(frame._rows, "?")
        # A label that is not there yet adds a row.
        if _is_one(rows):
            frame._become(frame._some_rows())
