"""The loss of each sample. A last axis of size 1 that only one side has is ignored."""

import keras
import primitive

def mean_squared_error(y_true, y_pred, *settings, **options):
    return keras._mean(
        keras._elementwise_loss(keras._aligned(y_true, y_pred), keras._aligned(y_pred, y_true)), -1
    )

mean_absolute_error = mean_absolute_percentage_error = mean_squared_logarithmic_error = mean_squared_error
mse = mae = mape = msle = MSE = MAE = MAPE = MSLE = mean_squared_error
huber = log_cosh = logcosh = poisson = hinge = squared_hinge = categorical_hinge = mean_squared_error
kl_divergence = kullback_leibler_divergence = kld = KLD = mean_squared_error

def cosine_similarity(y_true, y_pred, axis=-1):
    return keras._mean(
        keras._elementwise_loss(keras._aligned(y_true, y_pred), keras._aligned(y_pred, y_true)), axis
    )

def binary_crossentropy(y_true, y_pred, from_logits=False, label_smoothing=0.0, axis=-1):
    y_true, y_pred = keras._aligned(y_true, y_pred), keras._aligned(y_pred, y_true)
    # Keras 2 broadcasts probabilities, but not logits.
    strict = from_logits is True or keras._version == 3
    return keras._mean((keras._binary_loss if strict else keras._elementwise_loss)(y_true, y_pred), axis)

def binary_focal_crossentropy(y_true, y_pred, *settings, from_logits=False, axis=-1, **options):
    return binary_crossentropy(y_true, y_pred, from_logits, 0.0, axis)

def categorical_crossentropy(y_true, y_pred, from_logits=False, label_smoothing=0.0, axis=-1):
    return keras._categorical_loss(y_true, y_pred, axis)

def categorical_focal_crossentropy(y_true, y_pred, *settings, axis=-1, **options):
    return keras._categorical_loss(y_true, y_pred, axis)

def sparse_categorical_crossentropy(y_true, y_pred, from_logits=False, *settings, axis=-1, **options):
    return keras._sparse_loss(y_true, y_pred, axis)

def get(identifier):
    if primitive.sort(identifier) != "text":
        return identifier
    found = getattr(keras.losses, _short_names.get(identifier, identifier))
    return found() if primitive.sort(found) == "class" else found

_short_names = {"bce": "binary_crossentropy", "BCE": "binary_crossentropy", "huber_loss": "huber"}

def _apply(loss, y_true, y_pred):
    """Calls a loss as a compiled model does."""
    if loss is None or not primitive.is_known(loss):
        return
    loss = get(loss)
    if _is_built_in(loss):
        y_true = y_true if keras._version == 3 else _as_column(y_true, y_pred)
        loss(y_true, y_pred)
        # A model's probabilities come from an activation, and for those Keras 2 does not broadcast either.
        if loss is binary_crossentropy or isinstance(loss, keras.losses.BinaryCrossentropy):
            binary_crossentropy(y_true, y_pred, True)
    elif isinstance(loss, keras.losses.Loss):
        loss(_as_target(y_true, y_pred, y_true), y_pred)
    else:
        _call_function(loss, y_true, y_pred)

def _is_built_in(loss):
    if isinstance(loss, keras.losses.Loss):
        return keras._is_own(type(loss).call) and keras._is_own(type(loss).__call__)
    return keras._is_own(loss)

def _as_column(y_true, y_pred):
    ranks = keras._rank(y_true), keras._rank(y_pred)
    if primitive.is_known(ranks[0]) and primitive.is_known(ranks[1]) and ranks[0] == 1 and ranks[1] > 1:
        return keras.ops.expand_dims(y_true, -1)
    return y_true

def _as_target(y_true, y_pred, third):
    """Keras 2 makes a column of a vector of targets, where Keras 3 passes on what is given as third."""
    return keras._by_version(keras._autocast(keras._like(_as_column(y_true, y_pred)), "float32"), third)

def _call_function(function, y_true, y_pred):
    function(_as_target(y_true, y_pred, keras._like(keras._aligned(y_true, y_pred), "float32")), y_pred)
