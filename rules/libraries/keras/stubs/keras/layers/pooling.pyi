import keras
from keras.layers import Layer

class _Pooling(Layer):
    _slide = (keras._pool1, keras._pool2, keras._pool3)

    def __init__(self, pool_size=2, strides=None, padding="valid", data_format=None, name=None, **options):
        Layer.__init__(self, name=name, **options)
        self.pool_size, self.strides, self.padding = pool_size, strides, padding
        self.data_format = keras.backend._layout(data_format)

    def call(self, inputs, training=None):
        return self._slide[self.rank - 1](
            inputs, self.pool_size, self.strides, self.padding, self.data_format
        )

class _GlobalPooling(Layer):
    def __init__(self, data_format=None, keepdims=False, **options):
        Layer.__init__(self, **options)
        self.data_format = keras.backend._layout(data_format)
        self.keepdims = keepdims

    def call(self, inputs, mask=None, training=None):
        axes = (2, 3, 4) if self.data_format == "channels_first" else (1, 2, 3)
        return keras.ops.max(
            keras._layer_input(inputs, self.rank + 2, self.rank + 2), axes[: self.rank], self.keepdims
        )

class MaxPooling1D(_Pooling):
    rank = 1

class MaxPooling2D(_Pooling):
    rank = 2

class MaxPooling3D(_Pooling):
    rank = 3

class AveragePooling1D(_Pooling):
    rank = 1

class AveragePooling2D(_Pooling):
    rank = 2

class AveragePooling3D(_Pooling):
    rank = 3

class GlobalMaxPooling1D(_GlobalPooling):
    rank = 1

class GlobalMaxPooling2D(_GlobalPooling):
    rank = 2

class GlobalMaxPooling3D(_GlobalPooling):
    rank = 3

class GlobalAveragePooling1D(_GlobalPooling):
    rank = 1

class GlobalAveragePooling2D(_GlobalPooling):
    rank = 2

class GlobalAveragePooling3D(_GlobalPooling):
    rank = 3

MaxPool1D = MaxPooling1D
MaxPool2D = MaxPooling2D
MaxPool3D = MaxPooling3D
AvgPool1D = AveragePooling1D
AvgPool2D = AveragePooling2D
AvgPool3D = AveragePooling3D
GlobalMaxPool1D = GlobalMaxPooling1D
GlobalMaxPool2D = GlobalMaxPooling2D
GlobalMaxPool3D = GlobalMaxPooling3D
GlobalAvgPool1D = GlobalAveragePooling1D
GlobalAvgPool2D = GlobalAveragePooling2D
GlobalAvgPool3D = GlobalAveragePooling3D
