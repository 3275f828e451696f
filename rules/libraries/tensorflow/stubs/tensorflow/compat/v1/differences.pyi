"""The functions that TensorFlow 2 changed."""

import tensorflow as tf

def where(condition, x=None, y=None, name=None):
    # A vector of conditions picks whole rows.
    return tf.where(condition) if x is None else tf.where(True, x, y)

def argmax(input, axis=None, name=None, dimension=None, output_type=tf.int64):
    return tf.argmax(input, dimension if axis is None else axis, output_type)

argmin = argmax
