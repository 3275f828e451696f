"""The loss of each sample. Both versions ignore a last axis of size 1 that only one side has."""

import keras

def _differences(y_true, y_pred):
    return keras._differences(keras._aligned(y_true, y_pred), keras._aligned(y_pred, y_true))

def mean_squared_error(y_true, y_pred, *rest, axis=-1, **options):
    return keras._mean(keras._differences(y_true, y_pred), axis)

def sparse_categorical_crossentropy(y_true, y_pred, from_logits=False, *rest, axis=-1, **options):
    return keras._sparse_loss(y_true, y_pred, axis)

def categorical_crossentropy(y_true, y_pred, from_logits=False, label_smoothing=0.0, axis=-1, **options):
    return keras._categorical_loss(y_true, y_pred, axis)
