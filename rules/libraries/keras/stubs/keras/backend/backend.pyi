"""The settings of both versions, and Keras 2's functions on tensors."""

import keras
import primitive
import tensorflow
from keras import _is_none, ops

def backend():
    return keras._backend

def epsilon():
    return 1e-7

def floatx():
    return primitive.state.get("keras.floatx", "float32")

def set_floatx(value):
    primitive.state["keras.floatx"] = primitive.state["keras.policy"] = value

def image_data_format():
    return primitive.state.get("keras.layout", "channels_last")

def set_image_data_format(data_format):
    primitive.state["keras.layout"] = data_format

def _layout(data_format):
    return image_data_format() if data_format is None else data_format

def learning_phase():
    return primitive.some_bool

def get_uid(prefix=""):
    return primitive.some_int

def is_keras_tensor(x):
    return primitive.some_bool

clear_session = set_value = set_epsilon = set_learning_phase = disable_traceback_filtering = primitive.nothing
standardize_dtype = keras._dtype_name
set_dtype_policy = keras.mixed_precision.set_global_policy
name_scope = tensorflow.name_scope

abs, exp, log, sqrt, square, sign, round = (
    ops.abs,
    ops.exp,
    ops.log,
    ops.sqrt,
    ops.square,
    ops.sign,
    ops.round,
)
sin, cos, maximum, minimum, stop_gradient = ops.sin, ops.cos, ops.maximum, ops.minimum, ops.stop_gradient
relu, elu, sigmoid, tanh, softmax = ops.relu, ops.elu, ops.sigmoid, ops.tanh, ops.softmax
softplus, softsign, hard_sigmoid = ops.softplus, ops.softsign, ops.hard_sigmoid
equal, not_equal, greater, less = ops.equal, ops.not_equal, ops.greater, ops.less
greater_equal, less_equal, all, any = ops.greater_equal, ops.less_equal, ops.all, ops.any
max, min, mean, std, var, logsumexp = ops.max, ops.min, ops.mean, ops.std, ops.var, ops.logsumexp
reshape, stack, squeeze, cast, dot, flatten = (
    ops.reshape,
    ops.stack,
    ops.squeeze,
    ops.cast,
    ops.dot,
    ops.ravel,
)
ndim, dtype, int_shape, batch_flatten = ops.ndim, ops.dtype, keras._shape, keras._flatten
zeros_like, ones_like, arange, one_hot = ops.zeros_like, ops.ones_like, ops.arange, ops.one_hot
eval = get_value = ops.convert_to_numpy
repeat = keras._repeat_vector
random_normal = truncated_normal = keras.random.normal
random_uniform = keras.random.uniform
categorical_crossentropy = ops.categorical_crossentropy
sparse_categorical_crossentropy = ops.sparse_categorical_crossentropy

def shape(x):
    return tensorflow.shape(x)

def sum(x, axis=None, keepdims=False):
    return tensorflow.reduce_sum(x, axis, keepdims)

def prod(x, axis=None, keepdims=False):
    return tensorflow.reduce_prod(x, axis, keepdims)

def argmax(x, axis=-1):
    return keras._like(ops.argmax(x, axis), "int64")

argmin = argmax

def cumsum(x, axis=0):
    return keras._like(x)

cumprod = cumsum

def _same_shape(x, *settings, **options):
    return keras._like(x)

clip = dropout = l2_normalize = reverse = identity = bias_add = print_tensor = _same_shape

def pow(x, a):
    return ops.power(x, a)

def binary_crossentropy(target, output, from_logits=False):
    return keras._elementwise_loss(target, output)

def cast_to_floatx(x):
    return ops.cast(x, floatx()) if tensorflow.is_tensor(x) else ops.cast(x, floatx()).numpy()

def constant(value, dtype=None, shape=None, name=None):
    return ops.cast(value, dtype or floatx()) if _is_none(shape) else keras._filled(shape, dtype or floatx())

def variable(value, dtype=None, name=None, constraint=None):
    return keras._new_weight(keras._shape(value), dtype or floatx())

def zeros(shape, dtype=None, name=None):
    return keras._new_weight(shape, dtype or floatx())

ones = zeros

def eye(size, dtype=None, name=None):
    return zeros((size, size), dtype)

def placeholder(shape=None, ndim=None, dtype=None, **options):
    return keras._filled(
        primitive.each(None, ndim or primitive.some_int) if _is_none(shape) else shape, dtype
    )

def concatenate(tensors, axis=-1):
    return ops.concatenate(tensors, axis)

def expand_dims(x, axis=-1):
    return ops.expand_dims(x, axis)

def transpose(x):
    return ops.transpose(x)

def permute_dimensions(x, pattern):
    return ops.transpose(x, pattern)

def tile(x, n):
    return ops.tile(x, n)

def repeat_elements(x, rep, axis):
    return ops.repeat(x, rep, axis)

def gather(reference, indices):
    return ops.take(reference, indices, 0)

def batch_dot(x, y, axes=None):
    if axes is None:
        axes = -1, -1 if ops.ndim(y) == 2 else -2
    first, second = keras._each_axis(axes, 2)
    return keras._batch_dot(x, y, first, second)

def switch(condition, then_expression, else_expression):
    chosen = primitive.either(then_expression, else_expression)
    return chosen() if primitive.sort(chosen) in ("function", "method") else chosen

def in_train_phase(x, alt, training=None):
    return switch(training, x, alt)

def conv2d(x, kernel, strides=1, padding="valid", data_format=None, dilation_rate=1):
    return ops.conv(x, kernel, strides, padding, data_format, dilation_rate)

conv1d = conv3d = conv2d
