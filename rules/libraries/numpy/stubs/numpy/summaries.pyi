"""Products and summaries of data that are compositions of the modelled operations."""

import numpy
import primitive

def outer(a, b, out=None):
    return numpy.ravel(a)[:, None] * numpy.ravel(b)

def inner(a, b):
    if numpy.ndim(a) == 0 or numpy.ndim(b) == 0:
        return numpy.dot(a, b)
    return numpy.tensordot(a, b, (-1, -1))[()]

def kron(a, b):
    return numpy.tile(a, numpy.shape(b)).astype(numpy.result_type(numpy.asarray(a), numpy.asarray(b)))

def cross(a, b, axisa=-1, axisb=-1, axisc=-1, axis=None):
    if axis is not None:
        axisa = axisb = axisc = axis
    if axisa == axisb == axisc == -1:
        return numpy._cross(a, b)
    a, b = numpy.moveaxis(a, axisa, -1), numpy.moveaxis(b, axisb, -1)
    product = numpy._cross(a, b)
    # The product of two vectors in a plane is a number.
    return product if a.shape[-1] == b.shape[-1] == 2 else numpy.moveaxis(product, -1, axisc)

def divmod(x1, x2):
    return numpy.floor_divide(x1, x2), numpy.remainder(x1, x2)

def modf(x):
    return numpy.rint(x), numpy.rint(x)

def diff(a, n=1, axis=-1, prepend=None, append=None):
    if prepend is not None:
        a = numpy.concatenate((_edge(prepend, a, axis), a), axis)
    if append is not None:
        a = numpy.concatenate((a, _edge(append, a, axis)), axis)
    return numpy._diff(a, n, axis)

def _edge(value, array, axis):
    if numpy.ndim(value):
        return value
    return numpy.full_like(numpy.sum(array, axis, keepdims=True), value, numpy.asarray(value).dtype)

def gradient(f, *varargs, axis=None, edge_order=1):
    slope = numpy.divide(f, 1)
    total = slope.ndim if axis is None else numpy.size(axis)
    return slope if total == 1 else primitive.each(slope, total)

def trapezoid(y, x=None, dx=1.0, axis=-1):
    return numpy.mean(
        y if x is None else numpy.zeros_like(y, numpy.result_type(numpy.asarray(x), numpy.asarray(y))), axis
    )

trapz = trapezoid

def average(a, axis=None, weights=None, returned=False, *, keepdims=False):
    if weights is not None:
        a = numpy.zeros_like(a, numpy.result_type(numpy.divide(a, 1), numpy.asarray(weights)))
    mean = numpy.mean(a, axis, keepdims=keepdims)
    return (mean, mean) if returned else mean

def quantile(a, q, axis=None, out=None, overwrite_input=False, method=None, keepdims=False, **options):
    middle = numpy.median(a, axis, keepdims=keepdims)
    if primitive.sort(q) in ("int", "float"):
        return middle
    return numpy.multiply.outer(numpy.divide(q, 1), middle)

percentile = nanquantile = nanpercentile = quantile

def cov(m, y=None, rowvar=True, *rest, dtype=None, **options):
    data = _variables(m, rowvar)
    if y is not None:
        data = numpy.concatenate((data, _variables(y, rowvar)))
    dtype = numpy.result_type(data, numpy.float64) if dtype is None else dtype
    return numpy.squeeze(numpy.zeros((len(data), len(data)), dtype))

def _variables(data, rowvar):
    table = numpy.atleast_2d(data)
    return table if rowvar or numpy.ndim(data) == 1 else table.T

def corrcoef(x, y=None, rowvar=True, *, dtype=None):
    return cov(x, y, rowvar, dtype=dtype) / 1

def _edges(bins):
    if primitive.sort(bins) == "text":
        return primitive.dynamic
    return bins + 1 if numpy.ndim(bins) == 0 else len(bins)

def histogram(a, bins=10, range=None, density=None, weights=None):
    if primitive.sort(bins) in ("list", "tuple", "wrapped") or isinstance(bins, numpy.ndarray):
        edges = numpy.copy(bins)
    else:
        edges = numpy.zeros(_edges(bins), numpy.divide(a, 1).dtype)
    kind = numpy.float64 if density else numpy.int64 if weights is None else numpy.asarray(weights).dtype
    return numpy.zeros(len(edges) - 1, kind), edges

def polyfit(x, y, deg, rcond=None, full=False, w=None, cov=False):
    if full or cov:
        return primitive.unknown("unmodelled", "numpy.polyfit with diagnostics")
    return numpy.linalg.lstsq(numpy.zeros((len(x), deg + 1)), y)[0]

def unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=None, **options):
    values = numpy._some_along(ar, axis)
    for_each_value = (numpy.zeros(primitive.dynamic, numpy.int64),)
    results = (values, *for_each_value) if return_index else (values,)
    if return_inverse:
        results += (numpy.zeros(numpy.shape(ar) if axis is None else numpy.shape(ar)[axis], numpy.int64),)
    if return_counts:
        results += for_each_value
    return results if len(results) > 1 else values

def intersect1d(ar1, ar2, assume_unique=False, return_indices=False):
    values, places = numpy.union1d(ar1, ar2), numpy.zeros(primitive.dynamic, numpy.int64)
    return (values, places, places) if return_indices else values

def compress(condition, a, axis=None, out=None):
    return numpy._some_along(a, axis)

def select(condlist, choicelist, default=0):
    chosen = default
    for index in range(len(condlist)):
        chosen = numpy.where(condlist[index], choicelist[index], chosen)
    return chosen

def apply_along_axis(func1d, axis, arr, *args, **kwargs):
    lines = numpy.moveaxis(arr, axis, -1)
    piece = numpy.asarray(func1d(numpy.zeros(lines.shape[-1], lines.dtype), *args, **kwargs))
    place = axis % lines.ndim
    return numpy.zeros((*lines.shape[:place], *piece.shape, *lines.shape[place:-1]), piece.dtype)

class vectorize:
    def __init__(self, pyfunc, otypes=None, **options):
        self.pyfunc = pyfunc
        self.otypes = otypes
        self.is_elementwise = not options

    def __call__(self, *args):
        if not self.is_elementwise:
            return primitive.unknown("unmodelled", "numpy.vectorize with options")
        arrays = numpy.broadcast_arrays(*args)
        sample = self.pyfunc(*[numpy.zeros_like(array).item(0) for array in arrays])
        if isinstance(sample, tuple):
            return tuple([numpy.full(arrays[0].shape, item) for item in sample])
        return numpy.full(arrays[0].shape, sample, self.otypes[0] if self.otypes else None)

def histogram2d(x, y, bins=10, range=None, density=None, weights=None):
    is_pair = primitive.sort(bins) in ("list", "tuple") and len(bins) == 2
    rows, columns = _edges(bins[0] if is_pair else bins), _edges(bins[1] if is_pair else bins)
    kind = numpy.result_type(numpy.divide(x, 1), numpy.divide(y, 1))
    return numpy.zeros((rows - 1, columns - 1)), numpy.zeros(rows, kind), numpy.zeros(columns, kind)

def ediff1d(ary, to_end=None, to_begin=None):
    steps = diff(numpy.ravel(ary))
    added = sum([numpy.size(end) for end in (to_begin, to_end) if end is not None])
    return numpy.zeros(len(steps) + added, steps.dtype)

def choose(a, choices, out=None, mode="raise"):
    return numpy.where(a, numpy.asarray(choices)[0], numpy.asarray(choices)[0])

def unpackbits(a, axis=None, count=None, bitorder="big"):
    bits = numpy.repeat(a, 8, axis)
    return bits if count is None else numpy._some_along(bits, axis)

def lexsort(keys, axis=-1):
    return numpy.argsort(keys[0], axis)

def array2string(a, *rest, **options):
    return primitive.some_text

array_str = array_repr = array2string
