import jax
import numpy
import primitive

dtype = numpy.dtype
finfo = numpy.finfo
iinfo = numpy.iinfo
issubdtype = numpy.issubdtype

def _through_numpy(name):
    """For a composition whose dtype is only ever that of its operands, or the default."""

    def function(*args, **kwargs):
        return jax.tree_util._map(jax._strong, getattr(numpy, name)(*args, **kwargs), ())

    return function

linspace = _through_numpy("linspace")
meshgrid = _through_numpy("meshgrid")
diff = _through_numpy("diff")

def vstack(tup, dtype=None):
    return jax.numpy.concatenate([jax.numpy.atleast_2d(x) for x in tup], 0, dtype)

def hstack(tup, dtype=None):
    parts = [jax.numpy.atleast_1d(x) for x in tup]
    return jax.numpy.concatenate(parts, 0 if parts[0].ndim == 1 else 1, dtype)

def append(arr, values, axis=None):
    if axis is None:
        return jax.numpy.concatenate([jax.numpy.ravel(arr), jax.numpy.ravel(values)])
    return jax.numpy.concatenate([arr, values], axis)

def result_type(first, *others):
    total = numpy._sample(first) if primitive.sort(first) != "tensor" else jax.numpy.zeros((), first.dtype)
    for other in others:
        total = jax.numpy.maximum(
            total, numpy._sample(other.dtype if primitive.sort(other) == "tensor" else other)
        )
    return jax.numpy.asarray(total).dtype

promote_types = result_type

def outer(a, b):
    return jax.numpy.ravel(a)[:, None] * jax.numpy.ravel(b)
