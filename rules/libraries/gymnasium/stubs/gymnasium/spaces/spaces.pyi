import numpy
import primitive

class Space:
    seed = primitive.nothing

    def sample(self, mask=None):
        return numpy.empty(self.shape, self.dtype)

    def contains(self, x):
        return primitive.some_bool

class Box(Space):
    def __init__(self, low, high, shape=None, dtype="float32", seed=None):
        shape = (numpy.shape(low) or numpy.shape(high) or (1,)) if shape is None else (*shape,)
        bound = numpy.empty(shape, dtype)
        primitive.set_fields(self, shape=shape, dtype=bound.dtype, low=bound, high=bound)

class Discrete(Space):
    def __init__(self, n, seed=None, start=0):
        primitive.set_fields(self, n=numpy.int64(n), shape=(), dtype=numpy.dtype("int64"), start=start)

    def sample(self, mask=None):
        return numpy.int64(primitive.dynamic)
