import keras
import primitive
from keras.layers import Layer

class _Normalization(Layer):
    supports_masking = True
    gamma = None
    beta = None

    def _configure(self, axis, center, scale, options):
        Layer.__init__(self, **options)
        self.axis, self.center, self.scale = axis, center, scale

    def build(self, input_shape):
        axis = self.axis
        self._sizes = (
            (input_shape[axis],) if primitive.sort(axis) == "int" else [input_shape[each] for each in axis]
        )
        if self.scale:
            self.gamma = self._new_weight("gamma", self._sizes)
        if self.center:
            self.beta = self._new_weight("beta", self._sizes)
        self.built = True

    def call(self, inputs, training=None, mask=None):
        return keras._normalize(inputs, self.gamma, self.axis, self.compute_dtype)

class BatchNormalization(_Normalization):
    def __init__(self, axis=-1, momentum=0.99, epsilon=0.001, center=True, scale=True, *rest, **options):
        self._configure(axis, center, scale, options)

    def build(self, input_shape):
        _Normalization.build(self, input_shape)
        self.moving_mean = self._new_weight("moving_mean", self._sizes, None, False)
        self.moving_variance = self._new_weight("moving_variance", self._sizes, None, False)

SyncBatchNormalization = BatchNormalization

class LayerNormalization(_Normalization):
    def __init__(self, axis=-1, epsilon=0.001, center=True, scale=True, *rest, **options):
        self._configure(axis, center, scale, options)

class GroupNormalization(_Normalization):
    def __init__(self, groups=32, axis=-1, epsilon=0.001, center=True, scale=True, *rest, **options):
        self._configure(axis, center, scale, options)
        self.groups = groups

class RMSNormalization(_Normalization):
    def __init__(self, axis=-1, epsilon=1e-6, **options):
        self._configure(axis, False, True, options)
