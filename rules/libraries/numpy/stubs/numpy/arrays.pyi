"""The classes of NumPy's values. Most of their methods are rows in rules/libraries/numpy/."""

import numpy
import primitive

__version__ = primitive.some_text

class _Values:
    @property
    def itemsize(self):
        return self.dtype.itemsize

    @property
    def nbytes(self):
        return self.size * self.itemsize

    @property
    def strides(self):
        return primitive.each(primitive.some_int, self.ndim)

    def __array__(self, dtype=None, copy=None):
        return numpy.asarray(self, dtype)

    def __divmod__(self, other):
        return self // other, self % other

    def compress(self, condition, axis=None):
        return numpy.compress(condition, self, axis)

class ndarray(_Values):
    def __make__(shape, dtype=None, *rest, **options):
        return numpy.empty(shape, dtype)

    def __iter__(self):
        return primitive.items(numpy._rows(self))

class generic(_Values):
    def __round__(self, ndigits=None):
        return int(numpy.rint(self)) if ndigits is None else numpy.round(self, ndigits)

    # A sequence times a NumPy integer is repeated, as by a Python integer.
    def __rmul__(self, other):
        if primitive.sort(other) in ("list", "tuple"):
            return other * int(self)
        return numpy.multiply(other, self)

class matrix:
    def __make__(data, dtype=None, copy=True):
        return numpy.asmatrix(data, dtype)

class dtype:
    def __make__(dtype, *rest, **options):
        return numpy._dtype_of(dtype)

    @property
    def kind(self):
        return primitive.some_text

class finfo:
    def __init__(self, dtype):
        self.dtype = numpy.dtype(dtype)
        self.bits = 8 * self.dtype.itemsize
        self.eps = self.max = self.min = self.tiny = self.resolution = self.dtype(primitive.some_float)

class iinfo:
    def __init__(self, int_type):
        self.dtype = numpy.dtype(int_type)
        self.bits = 8 * self.dtype.itemsize
        self.max = self.min = primitive.some_int

class errstate:
    def __init__(self, *rest, **options): ...
    def __enter__(self): ...
    def __exit__(self, *exception): ...

printoptions = errstate

def isscalar(element):
    return isinstance(element, (int, float, str, generic))

def issubdtype(arg1, arg2):
    return primitive.some_bool

def result_type(first, *others):
    total = _sample(first)
    for other in others:
        total = numpy.maximum(total, _sample(other))
    return numpy.asarray(total).dtype

def _sample(x):
    return x if primitive.sort(x) in ("bool", "int", "float") else numpy.zeros((), x)

promote_types = result_type

def memmap(filename, dtype="uint8", mode="r+", offset=0, shape=None, order="C"):
    return numpy.empty(primitive.dynamic if shape is None else shape, dtype)
