import keras
import primitive
from keras import _each_axis
from keras.layers import Layer

class _Convolution(Layer):
    bias = None
    groups = 1
    output_padding = None

    def _configure(
        self, filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias
    ):
        self.filters = filters
        self.kernel_size = _each_axis(kernel_size, self.rank)
        self.strides = _each_axis(strides, self.rank)
        self.padding = padding
        self.data_format = keras.backend._layout(data_format)
        self.dilation_rate = dilation_rate
        self.activation = keras.activations.get(activation)
        self.use_bias = use_bias

    def build(self, input_shape):
        channels = input_shape[-1 - self.rank if self.data_format == "channels_first" else -1]
        outputs = self._add_kernels(channels)
        if self.use_bias:
            self.bias = self._new_weight("bias", (outputs,))
        self.built = True

    def call(self, inputs, training=None):
        return self.activation(self.convolution_op(inputs, self.kernel))

    def convolution_op(self, inputs, kernel):
        return self._slide[self.rank - 1](
            inputs,
            kernel,
            self.strides,
            self.padding,
            self.dilation_rate,
            self.data_format,
            self.compute_dtype,
            self.output_padding,
            self.groups,
        )

class _Conv(_Convolution):
    _slide = (keras._conv1, keras._conv2, keras._conv3)

    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format=None,
        dilation_rate=1,
        groups=1,
        activation=None,
        use_bias=True,
        *rest,
        **options,
    ):
        Layer.__init__(self, **options)
        self._configure(
            filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias
        )
        self.groups = groups

    def _add_kernels(self, channels):
        self.kernel = self._new_weight("kernel", (*self.kernel_size, channels // self.groups, self.filters))
        return self.filters

class _Transposed(_Convolution):
    _slide = (keras._transposed1, keras._transposed2, keras._transposed3)

    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        output_padding=None,
        data_format=None,
        dilation_rate=1,
        activation=None,
        use_bias=True,
        *rest,
        **options,
    ):
        Layer.__init__(self, **options)
        self._configure(
            filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias
        )
        self.output_padding = output_padding

    def _add_kernels(self, channels):
        self.kernel = self._new_weight("kernel", (*self.kernel_size, self.filters, channels))
        return self.filters

class _Depthwise(_Convolution):
    _slide = (keras._depthwise1, keras._depthwise2)

    def __init__(
        self,
        kernel_size,
        strides=1,
        padding="valid",
        depth_multiplier=1,
        data_format=None,
        dilation_rate=1,
        activation=None,
        use_bias=True,
        *rest,
        **options,
    ):
        Layer.__init__(self, **options)
        self._configure(None, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias)
        self.depth_multiplier = depth_multiplier

    def _add_kernels(self, channels):
        shape = (*self.kernel_size, channels, self.depth_multiplier)
        self.kernel = self.depthwise_kernel = self._new_weight("depthwise_kernel", shape)
        return channels * self.depth_multiplier

class _Separable(_Depthwise):
    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format=None,
        dilation_rate=1,
        depth_multiplier=1,
        activation=None,
        use_bias=True,
        *rest,
        **options,
    ):
        Layer.__init__(self, **options)
        self._configure(
            filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias
        )
        self.depth_multiplier = depth_multiplier

    def _add_kernels(self, channels):
        shape = (*primitive.each(1, self.rank), _Depthwise._add_kernels(self, channels), self.filters)
        self.pointwise_kernel = self._new_weight("pointwise_kernel", shape)
        return self.filters

    def call(self, inputs, training=None):
        spread = self.convolution_op(inputs, self.kernel)
        mix = _Conv._slide[self.rank - 1]
        return self.activation(
            mix(spread, self.pointwise_kernel, 1, "valid", 1, self.data_format, self.compute_dtype)
        )

class Conv1D(_Conv):
    rank = 1

class Conv2D(_Conv):
    rank = 2

class Conv3D(_Conv):
    rank = 3

class Conv1DTranspose(_Transposed):
    rank = 1

class Conv2DTranspose(_Transposed):
    rank = 2

class Conv3DTranspose(_Transposed):
    rank = 3

class DepthwiseConv1D(_Depthwise):
    rank = 1

class DepthwiseConv2D(_Depthwise):
    rank = 2

class SeparableConv1D(_Separable):
    rank = 1

class SeparableConv2D(_Separable):
    rank = 2

Convolution1D = Conv1D
Convolution2D = Conv2D
Convolution3D = Conv3D
Convolution1DTranspose = Conv1DTranspose
Convolution2DTranspose = Conv2DTranspose
Convolution3DTranspose = Conv3DTranspose
SeparableConvolution1D = SeparableConv1D
SeparableConvolution2D = SeparableConv2D
