from builtins import _gives_texts, _surely

import numpy
import pandas
import primitive
from pandas import _array_of, _cell, _Data, _filled, _kind_of, _named_kind, _python_cell

def _series(rows, kind, distinct=None, name=None, is_full=False, labels=None):
    """`distinct` counts its values, if that is known. `labels` is an index of column names."""
    made = primitive.new_object(Series)
    primitive.set_fields(
        made,
        _rows=rows,
        _kind=kind,
        _distinct=distinct,
        name=name,
        _is_full=is_full,
        _labels=labels,
        __array_value__=_array_of((rows,), kind),
    )
    return made

def _is_one(key):
    sort = primitive.sort(key)
    return sort in ("int", "text", "float") or sort == "tensor" and key.ndim == 0

class Series(_Data):
    def __make__(data=(), index=None, dtype=None, name=None, copy=None):
        sized = index if index is not None else (data,) if _is_one(data) else data
        kind = _kind_of(data) if dtype is None else _named_kind(dtype)
        return _series(len(sized), kind, None, name)

    def _taken(self, rows):
        return _series(rows, self._kind, None, self.name, self._is_full)

    def _recast(self, change, keeps_values=False):
        distinct, is_full = (self._distinct, self._is_full) if keeps_values else (None, False)
        return _series(self._rows, change(self._kind), distinct, self.name, is_full, self._labels)

    def _aligned(self, other):
        """Rows are matched by their labels, so others of another length may add some."""
        if other.ndim == 2:
            return other._retyped()
        if _surely(self._rows == other._rows):
            return self
        return _series(primitive.dynamic, self._kind if self._kind.startswith("float") else "?")

    def _reduced(self, axis, change, options):
        return _cell(change(self._kind))

    @property
    def dtype(self):
        return self.__array_value__.dtype if pandas._is_numeric(self._kind) else _cell("?")

    @property
    def index(self):
        return _series(self._rows, "?") if self._labels is None else self._labels

    def __getitem__(self, key):
        if _is_one(key):
            return _cell(self._kind)
        if primitive.sort(key) == "opaque":
            return key
        is_counted = primitive.sort(key) == "slice" and primitive.sort(key.start or key.stop) != "text"
        return self._taken(self._rows_at(key) if is_counted else primitive.dynamic)

    def __setitem__(self, key, value):
        changed = self._recast(lambda kind: _filled(kind, value))
        self._become(changed._taken(primitive.dynamic) if _is_one(key) else changed)

    @property
    def iloc(self):
        return _SeriesPlaces(self)

    iat = iloc

    @property
    def loc(self):
        return _SeriesLabels(self)

    at = loc

    def __iter__(self):
        return primitive.each(_python_cell(self._kind), self._rows)

    def __contains__(self, label):
        return primitive.some_bool

    def tolist(self):
        return [*self]

    to_list = tolist

    def to_frame(self, name=None):
        return pandas.DataFrame({name or self.name or 0: self})

    def dropna(self, **options):
        rows = self._rows if self._is_full else primitive.dynamic
        return self._result(_series(rows, self._kind, self._distinct, self.name, True), options)

    drop = _Data._some_rows

    def rename(self, index=None, **options):
        renamed = self.copy()
        renamed.name = index if _is_one(index) else self.name
        return self._result(renamed, options)

    def reset_index(self, drop=False, **options):
        return self.copy(**options) if drop else pandas._loose(self._rows)

    def nunique(self, dropna=True):
        is_counted = self._distinct is not None and (dropna or self._is_full)
        return self._distinct if is_counted else primitive.dynamic

    def unique(self):
        return _array_of((self.nunique(False),), self._kind)

    def value_counts(self, normalize=False, sort=True, ascending=False, bins=None, dropna=True):
        total = self.nunique(dropna) if bins is None else primitive.dynamic
        return _series(total, "float64" if normalize else "int64")

    def mode(self):
        return self._taken(primitive.dynamic)

    def argmax(self):
        return _cell("int64")

    argmin = argmax

    def factorize(self, *rest, **options):
        return numpy.empty((self._rows,), "int64"), _series(self.nunique(), self._kind)

    def apply(self, function, *rest, args=(), **options):
        results = [
            function(cell, *args, **options) for cell in primitive.each(_python_cell(self._kind), None)
        ]
        return _from_results(self._rows, results[primitive.dynamic], self.name)

    progress_apply = apply

    def map(self, arg, na_action=None):
        if primitive.sort(arg) in ("function", "method", "class"):
            return self.apply(arg)
        # A value that the table lacks becomes NaN, which makes floats of integers.
        return self._retyped()

    @property
    def str(self):
        return _Texts(self)

    @property
    def cat(self):
        return _Categories(self)

    @property
    def dt(self):
        return _Times(self)

def _from_results(rows, result, name=None):
    sort = primitive.sort(result)
    if sort == "object" or sort == "opaque":
        return primitive.unknown("unmodelled", "a column of what this function returns")
    return _series(rows, _kind_of(result) if sort in ("float", "text") else "?", None, name)

class _SeriesPlaces:
    def __init__(self, series):
        self.series = series

    def __getitem__(self, key):
        if primitive.sort(key) == "opaque":
            return key
        return _cell(self.series._kind) if _is_one(key) else self.series._taken(self.series._rows_at(key))

    def __setitem__(self, key, value):
        self.series[:] = value

class _SeriesLabels(_SeriesPlaces):
    def __getitem__(self, key):
        return self.series._some_rows() if primitive.sort(key) == "slice" else self.series[key]

    def __setitem__(self, key, value):
        self.series[key] = value

class _Texts(_SeriesPlaces):
    def lower(self, *rest, **options):
        return _series(self.series._rows, "text", None, self.series.name)

    upper = strip = lstrip = rstrip = replace = title = slice = zfill = lower

    def len(self, *rest, **options):
        return self.series._retyped()

    contains = startswith = endswith = count = __getitem__ = len

    def split(self, *rest, expand=False, **options):
        return pandas._loose(self.series._rows) if expand else _series(self.series._rows, "object")

class _Categories(_SeriesPlaces):
    @property
    def codes(self):
        distinct = self.series._distinct
        return self.series._recast(
            lambda kind: "int8" if distinct is not None and distinct < 127 else "?", True
        )

class _Times(_SeriesPlaces):
    def __getattr__(self, name):
        if name in ("year", "month", "day", "hour", "minute", "dayofweek", "weekday", "dayofyear", "quarter"):
            return self.series._retyped()
        raise AttributeError

class Index:
    """The names of columns, as a tuple, and how many there are."""

    def __init__(self, data, total=None):
        primitive.set_fields(self, _names=(*data,), _total=len(data) if total is None else total)

    def __iter__(self):
        return self._names

    def __len__(self):
        return self._total

    def __contains__(self, name):
        return name in self._names

    def __getitem__(self, key):
        if _is_one(key):
            return self._names[key]
        if primitive.sort(key) == "slice":
            return Index(self._names[key], numpy.empty((self._total,))[key].shape[0])
        return Index(_gives_texts())

    def tolist(self):
        return [*self._names]

    to_list = tolist
    values = property(tolist)

    @property
    def shape(self):
        return (self._total,)

    def get_loc(self, name):
        return self._names.index(name) if primitive.is_known(len(self._names)) else primitive.dynamic

    def drop(self, labels):
        dropped = (labels,) if _is_one(labels) else (*labels,)
        return Index([name for name in self._names if name not in dropped])

    difference = drop
