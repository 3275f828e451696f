import keras
import primitive
from keras.layers import Layer

class _Merge(Layer):
    supports_masking = True

    def call(self, inputs, training=None):
        merged = inputs[0]
        for other in inputs[1:]:
            merged = keras.ops.add(keras._lifted(merged, other), keras._lifted(other, merged))
        return merged

    def compute_mask(self, inputs, mask=None):
        return None if mask is None or mask[0] is None or mask[-1] is None else mask[0]

class Add(_Merge): ...
class Subtract(_Merge): ...
class Multiply(_Merge): ...
class Average(_Merge): ...
class Maximum(_Merge): ...
class Minimum(_Merge): ...

class Concatenate(Layer):
    def __init__(self, axis=-1, **options):
        Layer.__init__(self, **options)
        self.axis = axis

    def call(self, inputs, training=None):
        return keras.ops.concatenate(inputs, self.axis)

    def compute_mask(self, inputs, mask=None):
        return None if mask is None else keras._with_last(self.call(inputs), (), "bool")

class Dot(Layer):
    def __init__(self, axes, normalize=False, **options):
        Layer.__init__(self, **options)
        self.axes = (axes, axes) if primitive.sort(axes) == "int" else axes

    def call(self, inputs, training=None):
        return keras._batch_dot(inputs[0], inputs[1], self.axes[0], self.axes[1])

def concatenate(inputs, axis=-1, **options):
    return Concatenate(axis, **options)(inputs)

def dot(inputs, axes=-1, normalize=False, **options):
    return Dot(axes, **options)(inputs)

def add(inputs, **options):
    return Add(**options)(inputs)

subtract = multiply = average = maximum = minimum = add
