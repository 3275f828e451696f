"""The losses of TensorFlow 1, which are reduced to a scalar unless they are told not to be."""

import primitive
import tensorflow as tf

def _reduced(losses, options):
    return losses if options.get("reduction") == "none" else tf.reduce_sum(losses)

def mean_squared_error(labels, predictions, *rest, **options):
    return _reduced(tf._compared(tf.cast(predictions, tf.float32), tf.cast(labels, tf.float32)), options)

absolute_difference = huber_loss = log_loss = mean_squared_error

def hinge_loss(labels, logits, *rest, **options):
    return mean_squared_error(labels, logits, **options)

def sigmoid_cross_entropy(multi_class_labels, logits, *rest, **options):
    labels = tf.cast(multi_class_labels, tf._dtype_of(logits))
    return _reduced(tf.nn.sigmoid_cross_entropy_with_logits(labels, logits), options)

def softmax_cross_entropy(onehot_labels, logits, *rest, **options):
    return _reduced(tf.nn.softmax_cross_entropy_with_logits(onehot_labels, logits), options)

def sparse_softmax_cross_entropy(labels, logits, *rest, **options):
    ranks = len(tf._shape_of(labels)), len(tf._shape_of(logits))
    if not primitive.is_known(ranks[0] - ranks[1]):
        return _reduced(tf.reduce_sum(logits, -1), options)
    if ranks[0] == ranks[1]:
        labels = tf.squeeze(labels, -1)
    return _reduced(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits), options)

def get_total_loss(*arguments, **options):
    return tf.zeros(())

get_regularization_loss = get_total_loss
