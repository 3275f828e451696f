"""The functions of tf.math that compose other operations."""

import tensorflow as tf

def bincount(
    arr, weights=None, minlength=None, maxlength=None, dtype=tf.int32, name=None, axis=None, **options
):
    bins = minlength if minlength is not None and minlength is maxlength else None
    rows = tf._shape_of(arr)[:-1] if axis == -1 else ()
    return tf.zeros((*rows, bins), dtype if weights is None else tf._dtype_of(weights))

def confusion_matrix(labels, predictions, num_classes=None, weights=None, dtype=tf.int32, name=None):
    return tf.zeros((num_classes, num_classes), dtype)

def polyval(coeffs, x, name=None):
    return tf.multiply(coeffs[0], x)
