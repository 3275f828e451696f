"""Joining and splitting, in terms of `concatenate` and `split`."""

import numpy
import primitive

def atleast_3d(array):
    array = numpy.atleast_2d(array)
    return array[:, :, None] if array.ndim == 2 else array

def _column(array):
    array = numpy.atleast_1d(array)
    return array[:, None] if array.ndim == 1 else array

def vstack(tup, *, dtype=None, casting=None):
    return numpy.concatenate([numpy.atleast_2d(array) for array in tup], 0, dtype=dtype)

row_stack = vstack

def hstack(tup, *, dtype=None, casting=None):
    arrays = [numpy.atleast_1d(array) for array in tup]
    return numpy.concatenate(arrays, min(arrays[0].ndim - 1, 1), dtype=dtype)

def dstack(tup):
    return numpy.concatenate([atleast_3d(array) for array in tup], 2)

def column_stack(tup):
    return numpy.concatenate([_column(array) for array in tup], 1)

def append(arr, values, axis=None):
    if axis is None:
        return numpy.concatenate((numpy.ravel(arr), numpy.ravel(values)))
    return numpy.concatenate((arr, values), axis)

def block(arrays):
    if isinstance(arrays[0], list):
        return vstack([hstack([numpy.atleast_2d(array) for array in row]) for row in arrays])
    return hstack(arrays)

def hsplit(ary, indices_or_sections):
    return numpy.split(ary, indices_or_sections, min(numpy.ndim(ary) - 1, 1))

def unstack(x, *, axis=0):
    return tuple(numpy.moveaxis(x, axis, 0))

def _span(item):
    if primitive.sort(item) != "slice":
        return item
    if primitive.sort(item.step) in ("none", "int", "float"):
        return numpy.arange(item.start or 0, item.stop, item.step)
    # An imaginary step is a number of points.
    return numpy.zeros(primitive.some_int)

class _Rows:
    def __getitem__(self, key):
        items = key if isinstance(key, tuple) else (key,)
        if isinstance(items[0], str):
            return primitive.unknown("unmodelled", "numpy.r_ with a directive")
        return numpy.concatenate([numpy.atleast_1d(_span(item)) for item in items])

class _Columns:
    def __getitem__(self, key):
        return numpy.concatenate(
            [_column(_span(item)) for item in (key if isinstance(key, tuple) else (key,))], -1
        )

class _Slices:
    def __getitem__(self, key):
        return key

r_ = _Rows()
c_ = _Columns()
s_ = _Slices()
