"""The metrics of TensorFlow 1: each is a value and the operation that updates it."""

import tensorflow as tf

def accuracy(*arguments, **options):
    return tf.zeros(()), tf.zeros(())

auc = mean = precision = recall = mean_absolute_error = mean_squared_error = root_mean_squared_error = (
    accuracy
)
