"""Evenly spaced values, grids and indices."""

import numpy
import primitive

def linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0):
    # Bounds about which nothing is known are nearly always numbers.
    first = primitive.some_float if primitive.sort(start) == "opaque" else start
    last = primitive.some_float if primitive.sort(stop) == "opaque" else stop
    values = numpy.moveaxis(numpy._spaced(first, last, num, dtype), 0, axis)
    return (values, numpy.subtract(last, first) / (num - 1 if endpoint else num)) if retstep else values

def logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None, axis=0):
    return linspace(start, stop, num, dtype=dtype, axis=axis)

def geomspace(start, stop, num=50, endpoint=True, dtype=None, axis=0):
    return linspace(start, stop, num, dtype=numpy.float64 if dtype is None else dtype, axis=axis)

def meshgrid(*xi, copy=True, sparse=False, indexing="xy"):
    places = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        places = [1, 0, *places[2:]]
    lines = [
        numpy.reshape(xi[index], [-1 if axis == place else 1 for axis in range(len(xi))])
        for index, place in enumerate(places)
    ]
    return tuple(lines) if sparse else broadcast_arrays(*lines)

def ix_(*args):
    return meshgrid(*[_positions(numpy.asarray(index)) for index in args], sparse=True, indexing="ij")

def _positions(index):
    return numpy.flatnonzero(index) if index.dtype == numpy.bool_ else index

class _Grid:
    def __init__(self, sparse):
        self.sparse = sparse

    def __getitem__(self, key):
        if not isinstance(key, tuple):
            return numpy._span(key)
        grids = meshgrid(*[numpy._span(item) for item in key], sparse=self.sparse, indexing="ij")
        return grids if self.sparse else numpy.stack(grids)

mgrid = _Grid(False)
ogrid = _Grid(True)

def broadcast_shapes(*args):
    whole = numpy.zeros(())
    for shape in args:
        whole = whole + numpy.zeros(shape)
    return whole.shape

def broadcast_arrays(*args, subok=False):
    shape = broadcast_shapes(*[numpy.shape(array) for array in args])
    return tuple([numpy.broadcast_to(array, shape) for array in args])

def indices(dimensions, dtype=numpy.int64, sparse=False):
    if sparse:
        return meshgrid(*[numpy.zeros(size, dtype) for size in dimensions], sparse=True, indexing="ij")
    return numpy.zeros((len(dimensions), *dimensions), dtype)

def ndindex(*shape):
    rank = numpy.zeros(shape[0] if len(shape) == 1 else shape)
    return primitive.each(primitive.each(primitive.dynamic, rank.ndim), rank.size)

def unravel_index(indices, shape, order="C"):
    return primitive.each(numpy.zeros_like(indices, numpy.int64) + 0, len(shape))

def ravel_multi_index(multi_index, dims, mode="raise", order="C"):
    return numpy.zeros_like(multi_index[0], numpy.int64) + 0

def diag_indices(n, ndim=2):
    return primitive.each(numpy.zeros(n, numpy.int64), ndim)

def _triangle(size):
    return size * (size + 1) // 2 if size > 0 else 0

def tril_indices(n, k=0, m=None):
    columns = n if m is None else m
    total = _triangle(n + k) - _triangle(k) - _triangle(n + k - columns) + _triangle(k - columns)
    return primitive.each(numpy.zeros(total, numpy.int64), 2)

def triu_indices(n, k=0, m=None):
    return tril_indices(n if m is None else m, -k, n)

def vander(x, N=None, increasing=False):
    return numpy.zeros((len(x), len(x) if N is None else N), numpy.result_type(numpy.asarray(x), numpy.int64))

def diagflat(v, k=0):
    return numpy.diag(numpy.ravel(v), k)

def rot90(m, k=1, axes=(0, 1)):
    return numpy.swapaxes(m, axes[0], axes[1]) if k % 2 else numpy.copy(m)

def rollaxis(a, axis, start=0):
    rank = numpy.ndim(a)
    place = start + rank if start < 0 else start
    return numpy.moveaxis(a, axis, place - 1 if axis % rank < place else place)

def ndenumerate(arr):
    array = numpy.asarray(arr)
    return primitive.each(
        (primitive.each(primitive.dynamic, array.ndim), array.ravel()[primitive.dynamic]), array.size
    )

def fromfunction(function, shape, *, dtype=numpy.float64, **kwargs):
    return function(*indices(shape, dtype), **kwargs)

def diag_indices_from(arr):
    return diag_indices(len(arr), arr.ndim)

def tril_indices_from(arr, k=0):
    return tril_indices(arr.shape[0], k, arr.shape[1])

def triu_indices_from(arr, k=0):
    return triu_indices(arr.shape[0], k, arr.shape[1])
