"""tf.random.Generator."""

import primitive
import tensorflow as tf

class Generator:
    def __init__(self, *arguments, **options): ...
    @classmethod
    def from_seed(cls, *arguments, **options):
        return cls()

    from_non_deterministic_state = from_seed
    reset_from_seed = primitive.nothing

    def normal(self, shape, mean=0.0, stddev=1.0, dtype=tf.float32, name=None):
        return tf.random.normal(shape, dtype=dtype)

    truncated_normal = normal

    def uniform(self, shape, minval=0, maxval=None, dtype=tf.float32, name=None):
        return tf.random.uniform(shape, dtype=dtype)

    def make_seeds(self, count=1):
        return tf.zeros((2, count), tf.int64)

    def split(self, count=1):
        return [*primitive.each(self, count)]

def get_global_generator():
    return Generator()
