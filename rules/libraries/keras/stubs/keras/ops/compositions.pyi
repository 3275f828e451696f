"""The parts of keras.ops that are made of the rows in rules/libraries/keras/ops.dl."""

import keras
import primitive
import tensorflow
from keras import ops

def shape(x):
    sizes = keras._shape(x)
    if primitive.state.get("keras.tracing") is True and primitive.is_known(len(sizes)):
        return primitive.items([keras._traced_size(size) for size in sizes])
    return sizes

def one_hot(x, num_classes, axis=-1, dtype=None, sparse=False):
    return ops.moveaxis(keras._with_more(x, (num_classes,), dtype or "float32"), -1, axis)

def cumsum(x, axis=None, dtype=None):
    return ops._accumulate(ops.ravel(x) if axis is None else x, axis, dtype)

cumprod = cumsum

def glu(x, axis=-1):
    return ops.split(x, 2, axis)[0]

def outer(x1, x2):
    return ops.multiply(ops.expand_dims(ops.ravel(x1), 1), ops.ravel(x2))

def append(x1, x2, axis=None):
    return (
        ops.concatenate((ops.ravel(x1), ops.ravel(x2))) if axis is None else ops.concatenate((x1, x2), axis)
    )

def hstack(xs):
    return ops.concatenate(xs, 0 if ops.ndim(xs[0]) == 1 else 1)

def vstack(xs):
    # Vectors are joined end to end on some backends and stacked on others.
    return (
        primitive.either(ops.stack(xs), ops.concatenate(xs)) if ops.ndim(xs[0]) == 1 else ops.concatenate(xs)
    )

def segment_sum(data, segment_ids, num_segments=None, sorted=False):
    return keras._batch(data, primitive.dynamic if num_segments is None else num_segments)

segment_max = segment_sum

def fft(x):
    return keras._like(x[0]), keras._like(x[1])

fft2 = ifft2 = fft

def identity(n, dtype=None):
    return ops.eye(n, dtype=dtype)

def meshgrid(*x, indexing="xy"):
    sizes = [keras._shape(ops.ravel(axis))[0] for axis in x]
    if indexing == "xy" and len(sizes) > 1:
        sizes = [sizes[1], sizes[0], *sizes[2:]]
    return [ops.zeros(sizes, ops.dtype(keras._like(axis))) for axis in x]

def dot_product_attention(query, key, value, *rest, **options):
    return keras._with_last(query, (keras._shape(value)[-1],))

def batch_normalization(x, mean, variance, axis, *rest, **options):
    return keras._like(x)

def binary_crossentropy(target, output, from_logits=False):
    return keras._binary_loss(target, output)

def categorical_crossentropy(target, output, from_logits=False, axis=-1):
    return keras._categorical_loss(target, output, axis)

def sparse_categorical_crossentropy(target, output, from_logits=False, axis=-1):
    return keras._sparse_loss(target, output, axis)

def cond(pred, true_fn, false_fn):
    return true_fn() if pred else false_fn()

def vectorized_map(function, elements):
    rows = keras._structure(lambda x: x[0], elements)
    count = keras._shape(keras._first(elements))[0]
    return keras._structure(lambda x: keras._batch(ops.expand_dims(x, 0), count), function(rows))

map = vectorized_map

def fori_loop(lower, upper, body_fun, init_val):
    for index in range(lower, upper):
        init_val = body_fun(index, init_val)
    return init_val

def while_loop(cond, body, loop_vars, maximum_iterations=None):
    several = primitive.sort(loop_vars) in ("list", "tuple")
    while cond(*loop_vars) if several else cond(loop_vars):
        loop_vars = body(*loop_vars) if several else body(loop_vars)
    return loop_vars

def is_tensor(x):
    return tensorflow.is_tensor(x) if keras._backend == "tensorflow" else primitive.some_bool
