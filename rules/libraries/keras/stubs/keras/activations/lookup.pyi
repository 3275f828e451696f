"""The activations themselves are rows in rules/libraries/keras/ops.dl."""

import keras
import primitive
from keras import _is_none

def get(identifier):
    if _is_none(identifier):
        return keras.activations.linear
    if primitive.sort(identifier) == "text":
        return (
            keras.activations.glu if primitive.is_known(identifier) and identifier == "glu" else keras._like
        )
    # An activation that is not modelled is one of the many that keep the shape.
    return identifier if primitive.is_known(identifier) else keras._like

deserialize = get
serialize = keras.initializers.serialize
