"""The functions of tf.sparse that compose others."""

import primitive
import tensorflow as tf

def add(a, b, threshold=0):
    total = tf.sparse.maximum(a, b)
    return (
        total
        if isinstance(a, tf.SparseTensor) and isinstance(b, tf.SparseTensor)
        else tf.sparse.to_dense(total)
    )

def map_values(op, first, *args, **kwargs):
    rest = [x.values if isinstance(x, tf.SparseTensor) else x for x in args]
    return first.with_values(op(first.values, *rest, **kwargs))

def to_indicator(sp_input, vocab_size, name=None):
    return tf.zeros((*sp_input.shape[:-1], vocab_size), tf.bool)

def fill_empty_rows(sp_input, default_value, name=None):
    return sp_input, tf.zeros(sp_input.shape[:1], tf.bool)

def slice(sp_input, start, size, name=None):
    # A slice is clipped to its input.
    bounds = zip(sp_input.shape, start, size)
    sizes = [primitive.arithmetic("min", int(wanted), have - int(first)) for have, first, wanted in bounds]
    return tf._sparse(sizes, sp_input.dtype)

def segment_sum(data, indices, segment_ids, num_segments=None, *rest, **options):
    return tf.zeros((num_segments, *tf._shape_of(data)[1:]), tf._dtype_of(data))

segment_mean = segment_sqrt_n = segment_sum
