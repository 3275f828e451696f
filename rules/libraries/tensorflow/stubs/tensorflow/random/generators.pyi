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

def split(seed, num=2, alg=None):
    return tf.zeros((num, 2), tf._dtype_of(seed))

def fold_in(seed, data, alg=None):
    return tf.zeros_like(seed)

def stateless_gamma(shape, seed, alpha, beta=None, dtype=tf.float32, name=None):
    return tf.zeros(shape, dtype)

def stateless_poisson(shape, seed, lam, dtype=tf.int32, name=None):
    return tf.zeros(shape, dtype)

def stateless_binomial(shape, seed, counts, probs, output_dtype=tf.int32, name=None):
    return tf.zeros(shape, output_dtype)

def uniform_candidate_sampler(true_classes, num_true, num_sampled, *rest, **options):
    return (
        tf.zeros((num_sampled,), tf.int64),
        tf.zeros_like(true_classes, tf.float32),
        tf.zeros((num_sampled,)),
    )

log_uniform_candidate_sampler = fixed_unigram_candidate_sampler = uniform_candidate_sampler
