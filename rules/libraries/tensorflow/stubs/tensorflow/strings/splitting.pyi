"""The functions of tf.strings that add or remove an axis."""

import tensorflow as tf

def _pieces(input, dtype):
    shape = tf._shape_of(input)
    return tf.zeros((None,), dtype) if shape.rank == 0 else tf._ragged((*shape, None), dtype)

def split(input, *rest, **options):
    return _pieces(input, tf.string)

bytes_split = unicode_split = split

def unicode_decode(input, *rest, **options):
    return _pieces(input, tf.int32)

def join(inputs, separator="", name=None):
    joined = tf.zeros((), tf.string)
    for part in inputs:
        joined = joined + part
    return joined

def ngrams(data, *rest, **options):
    shape = (*tf._shape_of(data)[:-1], None)
    return tf._ragged(shape, tf.string) if isinstance(data, tf.RaggedTensor) else tf.zeros(shape, tf.string)
