"""Random generators. Their state does not matter, so most methods are the module's functions."""

import random

import numpy
import primitive

def _sizes(size):
    return () if size is None else numpy.zeros(size).shape

def _is_count(a):
    return primitive.sort(a) == "int" or isinstance(a, numpy.generic)

def _choose(a, size, axis):
    places = numpy.zeros(_sizes(size), numpy.int64)
    if _is_count(a):
        return primitive.dynamic if size is None else places
    return numpy.take(a, places, axis)

def choice(a, size=None, replace=True, p=None):
    # The population is a count or has one axis, so the size alone is the shape.
    if primitive.sort(a) == "opaque" and size is not None:
        return numpy.zeros(size, a)
    return _choose(a, size, None)

def permutation(x):
    return numpy.zeros(x, numpy.int64) if _is_count(x) else numpy.copy(x)

def shuffle(x, axis=0):
    return random.shuffle(x) if primitive.sort(x) == "list" else numpy._overwrite(x)

def gamma(shape, scale=1.0, size=None):
    return numpy.random._gamma(shape, scale, size)

def multivariate_normal(mean, cov, size=None, *rest, **options):
    return numpy.zeros((*_sizes(size), len(numpy.dot(cov, mean))))

def dirichlet(alpha, size=None):
    return numpy.zeros((*_sizes(size), len(alpha)))

def multinomial(n, pvals, size=None):
    shape = numpy.shape(pvals) if size is None else (*_sizes(size), numpy.shape(pvals)[-1])
    return numpy.zeros(shape, numpy.int64)

class RandomState:
    def __init__(self, seed=None): ...
    def __getattr__(self, name):
        return getattr(numpy.random, name)

class Generator:
    def __init__(self, bit_generator=None): ...
    def __getattr__(self, name):
        return getattr(numpy.random, name)

    def integers(self, low, high=None, size=None, dtype=None, endpoint=False):
        return numpy.random._integers(low, high, size, dtype)

    def choice(self, a, size=None, replace=True, p=None, axis=0, shuffle=True):
        return _choose(a, size, axis)

    def permutation(self, x, axis=0):
        return permutation(x)

    def permuted(self, x, *, axis=None, out=None):
        return numpy.copy(x)

    def spawn(self, n_children):
        return [self] * n_children

class BitGenerator:
    def __init__(self, seed=None): ...

MT19937 = PCG64 = Philox = SFC64 = BitGenerator

def default_rng(seed=None):
    return Generator()
