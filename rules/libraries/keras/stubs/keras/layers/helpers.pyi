"""What `Layer` does with arguments and attributes."""

import keras
import primitive
import tensorflow
from keras.layers import Layer

def _converted(x, precision):
    sort = primitive.sort(x)
    if sort == "tensor":
        return keras._autocast(x, precision)
    if sort == "list":
        return [_converted(item, precision) for item in x]
    if sort == "tuple":
        return primitive.items([_converted(item, precision) for item in x])
    if sort == "dict":
        return {key: _converted(item, precision) for key, item in x.items()}
    return x

def _further_input(x, precision):
    """Only Keras 3 converts the arguments after the first."""
    return keras._by_version(x, keras._autocast(x, precision)) if primitive.sort(x) == "tensor" else x

def _masked(outputs, mask):
    if primitive.sort(outputs) == "tensor":
        return keras._with_mask(outputs, mask)
    if primitive.sort(outputs) in ("list", "tuple") and primitive.sort(mask) in ("list", "tuple"):
        return type(outputs)([keras._with_mask(x, its) for x, its in zip(outputs, mask)])
    return outputs

def _plain_function(function):
    """The function itself, even behind `tf.function`; None if it cannot be found."""
    if primitive.sort(function) == "object":
        function = getattr(function, "python_function", None)
    return function if primitive.sort(function) == "function" else None

def _is_users(callee):
    return not keras._is_own(type(callee).__call__ if primitive.sort(callee) == "object" else callee)

def _held_in(value):
    sort = primitive.sort(value)
    if sort == "object":
        return (value,) if isinstance(value, Layer) else ()
    if sort == "tensor":
        return (value,) if isinstance(value, tensorflow.Variable) else ()
    found = ()
    if sort == "list" or sort == "tuple" or sort == "dict":
        for item in value.values() if sort == "dict" else value:
            if primitive.sort(item) != "opaque":
                found = primitive.join(found, _held_in(item))
    return found

def _is_metric(value):
    return primitive.sort(value) == "object" and isinstance(value, keras.metrics.Metric)
