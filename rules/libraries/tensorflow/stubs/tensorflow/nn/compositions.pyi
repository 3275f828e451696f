"""The functions of tf.nn that compose other operations."""

import primitive
import tensorflow as tf

def embedding_lookup(params, ids, *rest, **options):
    if primitive.sort(params) == "list" and primitive.sort(params[0]) == "tensor":
        params = params[0]
    rows = tf.nn._rows(params, ids)
    return (
        tf._ragged(rows.shape, rows.dtype) if tf.is_tensor(ids) and isinstance(ids, tf.RaggedTensor) else rows
    )

def moments(x, axes, shift=None, keepdims=False, name=None, keep_dims=False):
    mean = tf.reduce_mean(x, axes, keepdims or keep_dims)
    return mean, mean

def in_top_k(targets, predictions, k, name=None):
    # TensorFlow 1 takes the predictions first.
    if tf._dtype_of(targets).is_floating is True:
        return tf.nn._in_top_k(predictions, targets)
    return tf.nn._in_top_k(targets, predictions)

def xw_plus_b(x, weights, biases, name=None):
    return tf.nn.bias_add(tf.matmul(x, weights), biases)

def crelu(features, axis=-1, name=None):
    return tf.concat([features, features], axis)

def pool(
    input,
    window_shape,
    pooling_type,
    strides=None,
    padding="VALID",
    data_format=None,
    dilations=None,
    name=None,
):
    if dilations is not None:
        window_shape = [(size - 1) * rate + 1 for size, rate in zip(window_shape, dilations)]
    return tf.nn.max_pool(input, window_shape, 1 if strides is None else strides, padding, data_format)

def max_pool_with_argmax(input, ksize, strides, padding, data_format=None, output_dtype=tf.int64, **options):
    pooled = tf.nn.max_pool(input, ksize, strides, padding, data_format)
    return pooled, tf.zeros_like(pooled, output_dtype)

def separable_conv2d(
    input, depthwise_filter, pointwise_filter, strides, padding, data_format=None, dilations=None, name=None
):
    spread = tf.nn.depthwise_conv2d(input, depthwise_filter, strides, padding, data_format, dilations)
    return tf.nn.conv2d(spread, pointwise_filter, 1, "VALID", data_format)

def compute_average_loss(per_example_loss, sample_weight=None, global_batch_size=None):
    return tf.reduce_sum(per_example_loss)

def scale_regularization_loss(regularization_loss):
    return tf.reduce_sum(regularization_loss)

def ctc_loss(labels, logits, label_length, logit_length, *rest, **options):
    return tf.zeros_like(logit_length, tf.float32)

def _decoded(inputs, paths):
    batch = tf._shape_of(inputs)[1]
    return [*primitive.each(tf._sparse((batch, None), tf.int64), paths)], tf.zeros((batch, paths))

def ctc_greedy_decoder(inputs, sequence_length, *rest, **options):
    return _decoded(inputs, 1)

def ctc_beam_search_decoder(inputs, sequence_length, beam_width=100, top_paths=1, **options):
    return _decoded(inputs, top_paths)

def embedding_lookup_sparse(params, sp_ids, *rest, **options):
    return tf.zeros((None, *params.shape[1:]), params.dtype)

def weighted_moments(x, axes, frequency_weights, keepdims=False, name=None):
    return moments(x, axes, keepdims=keepdims)

def dilation2d(input, filters, strides, padding, data_format, dilations, name=None):
    return tf.image._windows(input, tf._shape_of(filters)[:2], strides, dilations, padding)

def erosion2d(value, filters, strides, padding, data_format, dilations, name=None):
    return dilation2d(value, filters, strides, padding, data_format, dilations)

def atrous_conv2d_transpose(value, filters, output_shape, rate, padding, name=None):
    return tf.nn.conv2d_transpose(value, filters, output_shape, 1)
