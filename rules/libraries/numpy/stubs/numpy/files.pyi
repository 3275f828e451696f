"""Arrays in files: what the program saved itself, or else what the project's file holds."""

from builtins import _path_of, _read, _store, _stored

import numpy
import primitive

class _Archive(dict):
    close = __exit__ = primitive.nothing

    def __enter__(self):
        return self

    @property
    def files(self):
        return [*self]

def _suffixed(file, suffix):
    path = _path_of(file)
    return file if primitive.sort(file) == "object" or path.endswith(suffix) else str(file) + suffix

def save(file, arr, *rest, **options):
    _store(_suffixed(file, ".npy"), numpy.asarray(arr))

def savez(file, *args, allow_pickle=True, **kwds):
    named = {**kwds, **{f"arr_{index}": array for index, array in enumerate(args)}}
    _store(_suffixed(file, ".npz"), _Archive({name: numpy.asarray(array) for name, array in named.items()}))

savez_compressed = savez

def savetxt(fname, X, *rest, **options):
    _store(fname)

def _from_header(dtype, shape):
    return numpy.empty(shape, primitive.some_text if dtype == "?" else dtype)

def load(file, *rest, **options):
    for held in _stored(file):
        if held is not None:
            return held
    header = _read(file, "arrays", {})
    if primitive.sort(header) == "dict":
        return _Archive({name: _from_header(*parts) for name, parts in header.items()})
    return header if primitive.sort(header) == "opaque" else _from_header(*header)

def _table(fname, dtype, unpack, ndmin, options):
    sizes = _read(fname, "text-array", options)
    if dtype is None or primitive.sort(dtype) in ("list", "dict"):
        return primitive.unknown("unmodelled", "a table whose columns have dtypes of their own")
    if primitive.sort(sizes) == "opaque":
        return numpy.asarray(sizes, dtype)
    rows, columns = sizes
    kept = [size for size in (rows, columns) if ndmin == 2 or size != 1]
    shape = [primitive.dynamic if size is None else size for size in kept]
    table = numpy.empty(shape or [1] * ndmin, dtype)
    return table.T if unpack else table

def loadtxt(
    fname,
    dtype=float,
    comments="#",
    delimiter=None,
    converters=None,
    skiprows=0,
    usecols=None,
    unpack=False,
    ndmin=0,
    **options,
):
    chosen = dict(comments=comments, delimiter=delimiter, skiprows=skiprows, usecols=_listed(usecols))
    return _table(fname, dtype, unpack, ndmin, dict(reader="loadtxt", **chosen, **options))

def genfromtxt(fname, dtype=float, *, usecols=None, names=None, unpack=False, ndmin=0, **options):
    for name in ("converters", "filling_values", "missing_values"):
        options.pop(name, None)
    chosen = dict(reader="genfromtxt", usecols=_listed(usecols), **options)
    return _table(fname, None if names else dtype, unpack, ndmin, chosen)

def _listed(columns):
    return [*columns] if primitive.sort(columns) == "wrapped" else columns
