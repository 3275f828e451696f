"""The functional layers of TensorFlow 1."""

import tensorflow as tf

def _activated(x, activation):
    return x if activation is None else activation(x)

def _per_axis(sizes, axes):
    return (sizes,) * axes if isinstance(sizes, int) else sizes

def _channels(inputs, data_format):
    return tf._shape_of(inputs)[1 if data_format == "channels_first" else -1]

def dense(inputs, units, activation=None, *rest, **options):
    kernel = tf.zeros((tf._shape_of(inputs)[-1], units), tf._dtype_of(inputs))
    return _activated(tf.tensordot(inputs, kernel, 1), activation)

def _convolution(axes):
    def layer(
        inputs,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format="channels_last",
        dilation_rate=1,
        activation=None,
        *rest,
        **options,
    ):
        shape = (*_per_axis(kernel_size, axes), _channels(inputs, data_format), filters)
        kernel = tf.zeros(shape, tf._dtype_of(inputs))
        return _activated(
            tf.nn.convolution(inputs, kernel, strides, padding, data_format, dilation_rate), activation
        )

    return layer

conv1d = _convolution(1)
conv2d = _convolution(2)
conv3d = _convolution(3)

def _spread(size, window, stride, padding):
    return size * stride + (0 if padding in ("same", "SAME") else max(0, window - stride))

def conv2d_transpose(
    inputs,
    filters,
    kernel_size,
    strides=1,
    padding="valid",
    data_format="channels_last",
    activation=None,
    *rest,
    **options,
):
    shape, first = tf._shape_of(inputs), data_format == "channels_first"
    axes = zip(shape[2:] if first else shape[1:3], _per_axis(kernel_size, 2), _per_axis(strides, 2))
    sizes = [_spread(size, window, stride, padding) for size, window, stride in axes]
    result = (shape[0], filters, *sizes) if first else (shape[0], *sizes, filters)
    return _activated(tf.zeros(result, tf._dtype_of(inputs)), activation)

def max_pooling2d(inputs, pool_size, strides, padding="valid", data_format="channels_last", name=None):
    return tf.nn.max_pool(inputs, pool_size, strides, padding, data_format)

max_pooling1d = max_pooling3d = average_pooling1d = average_pooling2d = average_pooling3d = max_pooling2d

def flatten(inputs, *rest, **options):
    shape = tf._shape_of(inputs)
    return tf.zeros((shape[0], shape[1:].num_elements()), tf._dtype_of(inputs))

def dropout(inputs, *rest, **options):
    return tf.zeros_like(inputs)

batch_normalization = dropout
