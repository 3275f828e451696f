import keras
import primitive
from keras import _each_axis
from keras.layers import Layer

class Flatten(Layer):
    def __init__(self, data_format=None, **options):
        Layer.__init__(self, **options)

    def call(self, inputs, training=None):
        return keras._flatten(inputs)

class Reshape(Layer):
    def __init__(self, target_shape, **options):
        Layer.__init__(self, **options)
        self.target_shape = (*target_shape,)

    def call(self, inputs, training=None):
        return keras._reshape(keras._flatten(inputs), self.target_shape)

class Permute(Layer):
    def __init__(self, dims, **options):
        Layer.__init__(self, **options)
        self.dims = (*dims,)

    def call(self, inputs, training=None):
        return keras.ops.transpose(inputs, (0, *self.dims))

class RepeatVector(Layer):
    def __init__(self, n, **options):
        Layer.__init__(self, **options)
        self.n = n

    def call(self, inputs, training=None):
        return keras._repeat_vector(inputs, self.n)

class _Rescaling(Layer):
    def _configure(self, factors, extras, data_format, options):
        Layer.__init__(self, **options)
        self._factors, self._extras = _each_axis(factors, self.rank), _each_axis(extras, self.rank)
        self.data_format = keras.backend._layout(data_format)

    def _margins(self, margins):
        """What both ends of each axis add up to."""
        if self.rank == 1:
            margins = (margins,)
        return [
            2 * ends if primitive.sort(ends) == "int" else ends[0] + ends[1]
            for ends in _each_axis(margins, self.rank)
        ]

    def call(self, inputs, training=None):
        inputs = keras._layer_input(inputs, self.rank + 2, self.rank + 2)
        return keras._rescaled(inputs, self._factors, self._extras, self.data_format == "channels_first")

class _UpSampling(_Rescaling):
    def __init__(self, size=2, data_format=None, interpolation="nearest", **options):
        self._configure(size, 0, data_format, options)

class _ZeroPadding(_Rescaling):
    def __init__(self, padding=1, data_format=None, **options):
        self._configure(1, self._margins(padding), data_format, options)

class _Cropping(_Rescaling):
    def __init__(self, cropping=None, data_format=None, **options):
        if cropping is None:
            cropping = 0 if self.rank == 2 else 1
        self._configure(1, [-margin for margin in self._margins(cropping)], data_format, options)

class UpSampling1D(_UpSampling):
    rank = 1

class UpSampling2D(_UpSampling):
    rank = 2

class UpSampling3D(_UpSampling):
    rank = 3

class ZeroPadding1D(_ZeroPadding):
    rank = 1

class ZeroPadding2D(_ZeroPadding):
    rank = 2

class ZeroPadding3D(_ZeroPadding):
    rank = 3

class Cropping1D(_Cropping):
    rank = 1

class Cropping2D(_Cropping):
    rank = 2

class Cropping3D(_Cropping):
    rank = 3
