import keras
import numpy
import primitive
from keras import _Graph, _is_none
from keras.layers import Layer

def Input(
    shape=None, batch_size=None, *rest, dtype=None, batch_shape=None, tensor=None, name=None, **options
):
    # Keras 2 has the name third and the dtype fourth; Keras 3 has the dtype third.
    if len(rest) > 1 and primitive.sort(rest[1]) != "bool":
        dtype = rest[1]
    elif len(rest) > 0 and (
        primitive.sort(rest[0]) == "dtype" or rest[0] in ("int32", "int64", "string", "bool")
    ):
        dtype = rest[0]
    if len(rest) > 3 and primitive.sort(rest[3]) == "tensor":
        tensor = rest[3]
    layer = InputLayer(shape, batch_size, dtype, tensor, batch_shape=batch_shape, name=name, **options)
    return _Graph.begin(layer)

class InputLayer(Layer):
    built = True

    def __init__(
        self,
        input_shape=None,
        batch_size=None,
        dtype=None,
        input_tensor=None,
        *,
        shape=None,
        name=None,
        **options,
    ):
        shape = input_shape if _is_none(shape) else shape
        whole = options.get("batch_shape") or options.get("batch_input_shape")
        if not _is_none(options.get("type_spec")):
            whole, dtype = options["type_spec"].shape, options["type_spec"].dtype
        if whole is None and not _is_none(shape):
            whole = (batch_size, shape) if primitive.sort(shape) == "int" else (batch_size, *shape)
        self._tensor = keras._filled(whole, dtype) if _is_none(input_tensor) else keras._like(input_tensor)
        if name is not None:
            self.name = name

    @property
    def input(self):
        return self._tensor

    output = input

class Dense(Layer):
    supports_masking = True
    bias = None

    def __init__(self, units, activation=None, use_bias=True, *rest, **options):
        Layer.__init__(self, **options)
        self.units = units
        self.activation = keras.activations.get(activation)
        self.use_bias = use_bias

    def build(self, input_shape):
        self.kernel = self._new_weight("kernel", (input_shape[-1], self.units))
        if self.use_bias:
            self.bias = self._new_weight("bias", (self.units,))
        self.built = True

    def call(self, inputs, training=None):
        return self.activation(keras._dense(inputs, self.kernel, self.compute_dtype))

class EinsumDense(Layer):
    def __init__(self, equation, output_shape, activation=None, bias_axes=None, *rest, **options):
        Layer.__init__(self, **options)
        self.equation = equation
        self.partial_output_shape = keras._each_axis(output_shape, 1)
        self.activation = keras.activations.get(activation)
        self.bias_axes = bias_axes

    def build(self, input_shape):
        operands, output = self.equation.split("->")
        given, kernel = operands.split(",")
        sizes = dict(zip(output.replace("...", "")[::-1], (*self.partial_output_shape,)[::-1]))
        step = 1 if given.endswith("...") else -1
        sizes.update(zip(given.replace("...", "")[::step], (*input_shape,)[::step]))
        self.kernel = self._new_weight("kernel", [sizes[letter] for letter in kernel])
        self.built = True

    def call(self, inputs, training=None):
        return self.activation(
            keras._like(keras.ops.einsum(self.equation, inputs, self.kernel), self.compute_dtype)
        )

class Embedding(Layer):
    autocast = False

    def __init__(self, input_dim, output_dim, *rest, mask_zero=False, weights=None, **options):
        Layer.__init__(self, **options)
        self.input_dim, self.output_dim = input_dim, output_dim
        if primitive.sort(weights) == "list" and len(weights) == 1:
            keras._given_table(weights[0], numpy.empty((input_dim, output_dim)))
        self._makes_mask = self.mask_zero = mask_zero

    def build(self, input_shape=None):
        self.embeddings = self._new_weight("embeddings", (self.input_dim, self.output_dim))
        self.built = True

    def call(self, inputs, training=None):
        return keras._embed(inputs, self.embeddings, self.compute_dtype)

    def compute_mask(self, inputs, mask=None):
        return keras._like(inputs, "bool") if self.mask_zero else None

class Lambda(Layer):
    _holds_layers = True

    def __init__(self, function, output_shape=None, mask=None, arguments=None, **options):
        Layer.__init__(self, **options)
        self.function = function
        self.arguments = arguments or {}

    def call(self, inputs):
        return self.function(inputs, **self.arguments)

class Activation(Layer):
    supports_masking = True

    def __init__(self, activation, **options):
        Layer.__init__(self, **options)
        self.activation = keras.activations.get(activation)

    def call(self, inputs, training=None):
        return self.activation(inputs)

class _Elementwise(Layer):
    """A layer whose settings change only the numbers."""

    supports_masking = True

    def __init__(self, *settings, **options):
        Layer.__init__(self, **options)

    def call(self, inputs, *rest, **options):
        return keras._like(inputs)

class Dropout(_Elementwise):
    def __init__(self, rate, *settings, **options):
        Layer.__init__(self, **options)
        self.rate = rate

class SpatialDropout1D(Dropout): ...
class SpatialDropout2D(Dropout): ...
class SpatialDropout3D(Dropout): ...
class AlphaDropout(Dropout): ...
class GaussianDropout(Dropout): ...
class GaussianNoise(_Elementwise): ...
class ActivityRegularization(_Elementwise): ...
class ReLU(_Elementwise): ...
class LeakyReLU(_Elementwise): ...
class ELU(_Elementwise): ...
class ThresholdedReLU(_Elementwise): ...
class Softmax(_Elementwise): ...
class UnitNormalization(_Elementwise): ...

class Identity(Layer):
    supports_masking = True

class PReLU(_Elementwise):
    def __init__(self, *settings, shared_axes=None, **options):
        Layer.__init__(self, **options)
        self.shared_axes = () if shared_axes is None else keras._each_axis(shared_axes, 1)

    def build(self, input_shape):
        sizes = [1 if axis in self.shared_axes else size for axis, size in enumerate(input_shape)]
        self.alpha = self._new_weight("alpha", sizes[1:])
        self.built = True

class Masking(_Elementwise):
    _makes_mask = True

    def compute_mask(self, inputs, mask=None):
        return keras._with_last(inputs, (), "bool")
