import primitive
from torch.nn import _Layer, functional

class _MaxPoolNd(_Layer):
    def __init__(
        self, kernel_size, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False
    ):
        primitive.set_fields(
            self,
            kernel_size=kernel_size,
            stride=kernel_size if stride is None else stride,
            padding=padding,
            dilation=dilation,
            return_indices=return_indices,
            ceil_mode=ceil_mode,
        )

    def forward(self, input):
        return self._pool(
            input,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            ceil_mode=self.ceil_mode,
            return_indices=self.return_indices,
        )

class MaxPool1d(_MaxPoolNd):
    _pool = staticmethod(functional.max_pool1d)

class MaxPool2d(_MaxPoolNd):
    _pool = staticmethod(functional.max_pool2d)

class MaxPool3d(_MaxPoolNd):
    _pool = staticmethod(functional.max_pool3d)

class _AvgPoolNd(_Layer):
    def __init__(
        self,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        count_include_pad=True,
        divisor_override=None,
    ):
        primitive.set_fields(
            self,
            kernel_size=kernel_size,
            stride=kernel_size if stride is None else stride,
            padding=padding,
            ceil_mode=ceil_mode,
            count_include_pad=count_include_pad,
        )

    def forward(self, input):
        return self._pool(input, self.kernel_size, self.stride, self.padding, self.ceil_mode)

class AvgPool1d(_AvgPoolNd):
    _pool = staticmethod(functional.avg_pool1d)

class AvgPool2d(_AvgPoolNd):
    _pool = staticmethod(functional.avg_pool2d)

class AvgPool3d(_AvgPoolNd):
    _pool = staticmethod(functional.avg_pool3d)

class _LPPoolNd(_AvgPoolNd):
    def __init__(self, norm_type, kernel_size, stride=None, ceil_mode=False):
        super().__init__(kernel_size, stride, 0, ceil_mode)

class LPPool1d(_LPPoolNd):
    _pool = staticmethod(functional.avg_pool1d)

class LPPool2d(_LPPoolNd):
    _pool = staticmethod(functional.avg_pool2d)

class LPPool3d(_LPPoolNd):
    _pool = staticmethod(functional.avg_pool3d)

class _AdaptiveAvgPoolNd(_Layer):
    def __init__(self, output_size):
        self.output_size = output_size

    def forward(self, input):
        return self._pool(input, self.output_size)

class AdaptiveAvgPool1d(_AdaptiveAvgPoolNd):
    _pool = staticmethod(functional.adaptive_avg_pool1d)

class AdaptiveAvgPool2d(_AdaptiveAvgPoolNd):
    _pool = staticmethod(functional.adaptive_avg_pool2d)

class AdaptiveAvgPool3d(_AdaptiveAvgPoolNd):
    _pool = staticmethod(functional.adaptive_avg_pool3d)

class _AdaptiveMaxPoolNd(_Layer):
    def __init__(self, output_size, return_indices=False):
        primitive.set_fields(self, output_size=output_size, return_indices=return_indices)

    def forward(self, input):
        return self._pool(input, self.output_size, self.return_indices)

class AdaptiveMaxPool1d(_AdaptiveMaxPoolNd):
    _pool = staticmethod(functional.adaptive_max_pool1d)

class AdaptiveMaxPool2d(_AdaptiveMaxPoolNd):
    _pool = staticmethod(functional.adaptive_max_pool2d)

class AdaptiveMaxPool3d(_AdaptiveMaxPoolNd):
    _pool = staticmethod(functional.adaptive_max_pool3d)

class _MaxUnpoolNd(_Layer):
    def __init__(self, kernel_size, stride=None, padding=0):
        primitive.set_fields(
            self,
            kernel_size=primitive.per_axis(kernel_size, self._axes),
            stride=primitive.per_axis(kernel_size if stride is None else stride, self._axes),
            padding=primitive.per_axis(padding, self._axes),
        )

    def forward(self, input, indices, output_size=None):
        return functional._unpool(input, self._axes, self.kernel_size, self.stride, self.padding, output_size)

class MaxUnpool1d(_MaxUnpoolNd):
    _axes = 1

class MaxUnpool2d(_MaxUnpoolNd):
    _axes = 2

class MaxUnpool3d(_MaxUnpoolNd):
    _axes = 3

class _FractionalMaxPoolNd(_Layer):
    def __init__(
        self, kernel_size, output_size=None, output_ratio=None, return_indices=False, _random_samples=None
    ):
        primitive.set_fields(
            self,
            output_size=output_size,
            output_ratio=primitive.per_axis(output_ratio, self._axes),
            return_indices=return_indices,
        )

    def forward(self, input):
        sizes = functional._fractions(input, self._axes, self.output_size, self.output_ratio)
        return self._pool(input, sizes, self.return_indices)

class FractionalMaxPool2d(_FractionalMaxPoolNd):
    _axes = 2
    _pool = staticmethod(functional.adaptive_max_pool2d)

class FractionalMaxPool3d(_FractionalMaxPoolNd):
    _axes = 3
    _pool = staticmethod(functional.adaptive_max_pool3d)
