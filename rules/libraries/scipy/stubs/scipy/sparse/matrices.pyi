"""Sparse matrices, computed as the dense arrays that they stand for."""

import numpy
import primitive
import scipy

def _is_dense(x):
    return not issparse(x) and numpy.ndim(x) > 0

def _like(result, other):
    return numpy.asmatrix(result) if _is_dense(other) else scipy.sparse._from_dense(result)

class spmatrix:
    def dot(self, other):
        product = numpy.dot(self, other)
        return product if _is_dense(other) else scipy.sparse._from_dense(product)

    def __rmatmul__(self, other):
        product = numpy.dot(other, self)
        return product if _is_dense(other) else scipy.sparse._from_dense(product)

    def __add__(self, other):
        return _like(numpy.add(self, other), other)

    def __truediv__(self, other):
        return scipy.sparse._from_dense(numpy.divide(self, other))

    def multiply(self, other):
        return scipy.sparse._from_dense(numpy.multiply(self, other))

    def __gt__(self, other):
        return _like(numpy.greater(self, other), other)

    def __getitem__(self, index):
        rows, columns = index if isinstance(index, tuple) else (index, slice(None))
        part = self.toarray()[rows, columns]
        if part.ndim == 0:
            return part
        if isinstance(rows, slice) and part.ndim == 1:
            return scipy.sparse._from_dense(part).T
        is_pointwise = not isinstance(rows, slice) and not isinstance(columns, slice) and part.ndim == 1
        return numpy.asmatrix(part) if is_pointwise else scipy.sparse._from_dense(part)

    def sum(self, axis=None, dtype=None, out=None):
        if axis is None:
            return numpy.sum(self, None, dtype)
        return numpy.asmatrix(numpy.sum(self, axis, dtype, keepdims=True))

    def diagonal(self, k=0):
        return numpy.diagonal(self, k)

    def setdiag(self, values, k=0): ...
    def eliminate_zeros(self): ...
    @property
    def data(self):
        return numpy.zeros(primitive.dynamic, self.dtype)

    @property
    def row(self):
        return numpy.zeros(primitive.dynamic, numpy.int32)

    nnz = primitive.dynamic
    col = indices = row
    __matmul__ = __mul__ = dot
    __rmul__ = __rmatmul__
    __radd__ = __sub__ = __rsub__ = __add__
    __lt__ = __gt__

def issparse(x):
    return isinstance(x, spmatrix)

isspmatrix = issparse

def _matrix(arg1, shape=None, dtype=None, copy=False):
    if primitive.sort(arg1) != "tuple":
        return scipy.sparse._from_dense(arg1, dtype)
    if primitive.sort(arg1[0]) == "int":
        return scipy.sparse._from_dense(numpy.zeros(arg1, dtype))
    sizes = (primitive.dynamic, primitive.dynamic) if shape is None else shape
    return scipy.sparse._from_dense(numpy.zeros_like(arg1[0], dtype, shape=sizes))

def diags(diagonals, offsets=0, shape=None, format=None, dtype=None):
    if shape is None:
        is_single = primitive.sort(offsets) == "int"
        size = len(diagonals) + abs(offsets) if is_single else len(diagonals[0]) + abs(offsets[0])
        shape = (size, size)
    first = diagonals if primitive.sort(offsets) == "int" else diagonals[0]
    return scipy.sparse._from_dense(numpy.zeros_like(numpy.divide(first, 1), dtype, shape=shape))
