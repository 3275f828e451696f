import primitive
import torch
from torch.nn import _Layer, _weight, functional

class _ConvNd(_Layer):
    transposed = False

    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        bias=True,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        axes = self._axes
        kernel_size = primitive.per_axis(kernel_size, axes)
        primitive.set_fields(
            self,
            in_channels=in_channels,
            out_channels=out_channels,
            kernel_size=kernel_size,
            stride=primitive.per_axis(stride, axes),
            padding=primitive.per_axis(padding, axes),
            dilation=primitive.per_axis(dilation, axes),
            groups=groups,
            padding_mode=padding_mode,
            weight=torch.nn._filters(out_channels, in_channels, groups, kernel_size, dtype),
            bias=_weight(out_channels, dtype=dtype) if bias else None,
        )

    @property
    def output_padding(self):
        return primitive.per_axis(0, self._axes)

    def _conv_forward(self, input, weight, bias):
        return self._convolve(input, weight, bias, self.stride, self.padding, self.dilation, self.groups)

    def forward(self, input):
        return self._convolve(
            input, self.weight, self.bias, self.stride, self.padding, self.dilation, self.groups
        )

class Conv1d(_ConvNd):
    _axes = 1
    _convolve = staticmethod(functional.conv1d)

class Conv2d(_ConvNd):
    _axes = 2
    _convolve = staticmethod(functional.conv2d)

class Conv3d(_ConvNd):
    _axes = 3
    _convolve = staticmethod(functional.conv3d)

class _ConvTransposeNd(_ConvNd):
    transposed = True

    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        groups=1,
        bias=True,
        dilation=1,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        axes = self._axes
        kernel_size = primitive.per_axis(kernel_size, axes)
        primitive.set_fields(
            self,
            in_channels=in_channels,
            out_channels=out_channels,
            kernel_size=kernel_size,
            stride=primitive.per_axis(stride, axes),
            padding=primitive.per_axis(padding, axes),
            output_padding=primitive.per_axis(output_padding, axes),
            dilation=primitive.per_axis(dilation, axes),
            groups=groups,
            padding_mode=padding_mode,
            weight=torch.nn._filters(in_channels, out_channels, groups, kernel_size, dtype),
            bias=_weight(out_channels, dtype=dtype) if bias else None,
        )

    def forward(self, input, output_size=None):
        output = self._convolve(
            input,
            self.weight,
            self.bias,
            self.stride,
            self.padding,
            self.output_padding,
            self.groups,
            self.dilation,
        )
        if output_size is None:
            return output
        return output.new_empty((*output.shape[: -self._axes], *output_size[-self._axes :]))

class ConvTranspose1d(_ConvTransposeNd):
    _axes = 1
    _convolve = staticmethod(functional.conv_transpose1d)

class ConvTranspose2d(_ConvTransposeNd):
    _axes = 2
    _convolve = staticmethod(functional.conv_transpose2d)

class ConvTranspose3d(_ConvTransposeNd):
    _axes = 3
    _convolve = staticmethod(functional.conv_transpose3d)

class Unfold(_Layer):
    def __init__(self, kernel_size, dilation=1, padding=0, stride=1):
        primitive.set_fields(self, kernel_size=kernel_size, dilation=dilation, padding=padding, stride=stride)

    def forward(self, input):
        return functional.unfold(input, self.kernel_size, self.dilation, self.padding, self.stride)

class Fold(Unfold):
    def __init__(self, output_size, kernel_size, dilation=1, padding=0, stride=1):
        super().__init__(kernel_size, dilation, padding, stride)
        self.output_size = output_size

    def forward(self, input):
        return functional.fold(
            input, self.output_size, self.kernel_size, self.dilation, self.padding, self.stride
        )
