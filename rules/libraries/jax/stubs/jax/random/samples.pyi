import jax
import numpy
import primitive
from jax import _sample

def key(seed, **options):
    return jax._key

def PRNGKey(seed, **options):
    return jax.numpy.zeros(2, "uint32")

def split(key, num=2):
    return jax._keys(key, (*((num,) if primitive.sort(num) != "tuple" else num), *key.shape))

def fold_in(key, data):
    return jax._strong(key)

def _shape(shape, *operands):
    if shape is not None:
        return shape
    total = numpy.zeros(())
    for x in operands:
        total = total + numpy.zeros(numpy.shape(x))
    return total.shape

def normal(key, shape=(), dtype=None, *rest, **options):
    return _sample(shape, dtype)

uniform = exponential = gumbel = laplace = logistic = cauchy = normal

def truncated_normal(key, lower, upper, shape=None, dtype=None, **options):
    return _sample(_shape(shape, lower, upper), dtype)

def beta(key, a, b, shape=None, dtype=None):
    return _sample(_shape(shape, a, b), dtype)

def gamma(key, a, shape=None, dtype=None):
    return _sample(_shape(shape, a), dtype)

def randint(key, shape, minval, maxval, dtype=None, **options):
    return _sample(shape, "int64" if dtype is None else dtype)

def bernoulli(key, p=0.5, shape=None, **options):
    return _sample(_shape(shape, p), "bool")

def categorical(key, logits, axis=-1, shape=None, **options):
    return jax.numpy.argmax(logits, axis) if shape is None else _sample(shape, "int64")

def _population(x):
    return _sample(x, "int64") if primitive.sort(x) == "int" else jax._strong(x)

def permutation(key, x, axis=0, independent=False, **options):
    return _population(x)

def choice(key, a, shape=(), replace=True, p=None, axis=0, **options):
    return jax.numpy.take(_population(a), _sample(shape, "int32"), axis)
