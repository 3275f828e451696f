"""Most methods of an array are rows in rules/libraries/jax/."""

import jax
import numpy
import primitive

__version__ = primitive.some_text

class Array:
    def __iter__(self):
        return primitive.items(jax.numpy._rows(self))

    def __array__(self, dtype=None, copy=None):
        return numpy.asarray(self, dtype)

    def block_until_ready(self):
        return self

    @property
    def at(self):
        return primitive.wrap("jax._At", self)

class _Weak(Array): ...
class _ScalarType(numpy.dtype): ...

class _At:
    def __getitem__(self, index):
        return _Place(primitive.part(self, 0), index)

class _Place:
    def __init__(self, array, index):
        primitive.set_fields(self, array=array, index=index)

    def get(self, **options):
        return self.array[self.index]

    def set(self, values, **options):
        jax._assign(self.array, self.index, values)
        return jax._strong(self.array)

    add = subtract = multiply = mul = min = max = set

def device_put(x, *rest, **options):
    return jax.tree_util.tree_map(jax.numpy.asarray, x)

def device_get(x):
    return jax.tree_util.tree_map(numpy.asarray, x)

def block_until_ready(x):
    return x

def device_count(backend=None):
    return primitive.named("devices")

def local_device_count(backend=None):
    return primitive.named("local_devices")

def process_count(backend=None):
    return primitive.some_int

process_index = process_count

def devices(backend=None):
    return [*primitive.each(primitive.inert, None)]

local_devices = devices
