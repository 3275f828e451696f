"""What Series and DataFrame share. Both have `_rows`, `_kind`, and `_is_full` if no cell is missing."""

from builtins import _store, _surely

import numpy
import primitive
from pandas import _array_of, _computed, _filled, _floating, _is_numeric, _kind_of, _named_kind

def _arithmetic(operation):
    def method(self, other, *rest, **options):
        return self._combined(operation, other)

    return method

class _Data:
    plot = hist = style = primitive.inert
    info = primitive.nothing

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError
        return primitive.unknown("unmodelled", "pandas." + type(self).__name__ + "." + name)

    def _result(self, other, options):
        if not options.get("inplace"):
            return other
        self._become(other)

    def _become(self, other):
        primitive.set_fields(self, **vars(other))

    def __len__(self):
        return self._rows

    def __array__(self, dtype=None, copy=None):
        return self.__array_value__ if dtype is None else self.__array_value__.astype(dtype)

    def to_numpy(self, dtype=None, *rest, **options):
        return self.__array__(dtype)

    values = property(__array__)

    @property
    def shape(self):
        return self.__array_value__.shape

    @property
    def ndim(self):
        return self.__array_value__.ndim

    @property
    def size(self):
        return self.__array_value__.size

    empty = primitive.some_bool

    def to_csv(self, path=None, *rest, **options):
        _store(path)
        return primitive.some_text if path is None else None

    to_parquet = to_csv

    def pipe(self, function, *args, **kwargs):
        return function(self, *args, **kwargs)

    # ---- The same columns

    def copy(self, *rest, **options):
        made = primitive.new_object(type(self))
        made._become(self)
        return self._result(made, options)

    __copy__ = __deepcopy__ = sort_values = sort_index = rename_axis = copy

    def _some_rows(self, *rest, **options):
        return self._result(self._taken(primitive.dynamic), options)

    drop_duplicates = query = nlargest = nsmallest = _some_rows

    def _rows_at(self, key):
        return numpy.empty((self._rows,))[key].shape[0]

    def head(self, n=5):
        return self._taken(self._rows_at(slice(n)))

    tail = head

    def take(self, indices, axis=0):
        return self.iloc[:, indices] if axis in (1, "columns") else self._taken(len(indices))

    def sample(self, n=None, frac=None, replace=False, *rest, axis=0, **options):
        if axis in (1, "columns"):
            return self._anonymous(primitive.dynamic if n is None else n)
        if frac is None:
            return self._taken(1 if n is None else n)
        if _surely(frac == 1) and not replace:
            return self.copy()
        return self._taken(round(frac * self._rows) if primitive.is_known(self._rows) else primitive.dynamic)

    # ---- Other values

    def astype(self, dtype, *rest, **options):
        return self._recast(lambda kind: _named_kind(dtype), dtype in (str, "str", "category", object))

    def fillna(self, value=None, **options):
        changed = self.copy() if self._is_full else self._recast(lambda kind: _filled(kind, value))
        return self._result(changed, options)

    def _revalued(self, *rest, **options):
        return self._result(self._recast(lambda kind: kind), options)

    ffill = bfill = interpolate = round = abs = __abs__ = __neg__ = __invert__ = _revalued

    def _retyped(self, *rest, **options):
        return self._result(self._recast(lambda kind: "?"), options)

    replace = clip = where = mask = cumsum = cumprod = infer_objects = convert_dtypes = _retyped

    def shift(self, *rest, **options):
        return self._recast(
            lambda kind: "?" if kind == "bool" or "fill_value" in options else _floating(kind)
        )

    diff = pct_change = shift

    def rank(self, *rest, **options):
        return self._recast(lambda kind: "float64")

    def rolling(self, *rest, **options):
        return _Windows(self)

    ewm = expanding = rolling

    def isna(self, *rest, **options):
        return self._recast(lambda kind: "bool")

    notna = isnull = notnull = isin = between = isna
    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = lt = le = gt = ge = eq = ne = isna

    def __and__(self, other):
        return self._recast(lambda kind: kind if kind == _kind_of(other) else "?")

    __or__ = __xor__ = __rand__ = __ror__ = __and__

    def _combined(self, operation, other):
        sort = primitive.sort(other)
        operand = (other,) if sort == "int" or sort == "float" else _kind_of(other)
        result = self._recast(lambda kind: _computed(operation, kind, operand))
        return result._aligned(other) if sort == "object" and isinstance(other, _Data) else result

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = add = sub = mul = _arithmetic(numpy.add)
    __floordiv__ = __mod__ = __pow__ = pow = __add__
    __truediv__ = __rtruediv__ = div = _arithmetic(numpy.divide)

    # ---- Summaries

    def mean(self, axis=0, *rest, **options):
        return self._reduced(axis, _floating, options)

    std = var = median = skew = kurt = mean

    def max(self, axis=0, *rest, **options):
        return self._reduced(axis, lambda kind: kind, options)

    min = max

    def sum(self, axis=0, *rest, **options):
        return self._reduced(axis, _summed, options)

    def count(self, axis=0, *rest, **options):
        return self._reduced(axis, lambda kind: "int64", options)

    def any(self, axis=0, *rest, **options):
        return self._reduced(axis, lambda kind: "bool", options)

    all = any

def _summed(kind):
    return (
        kind
        if kind.startswith("float")
        else _kind_of(_array_of((1,), kind).sum())
        if _is_numeric(kind)
        else "?"
    )

class _Windows:
    def __init__(self, data):
        self.data = data

    def mean(self, *rest, **options):
        return self.data._recast(lambda kind: "float64")

    sum = std = var = min = max = median = mean
