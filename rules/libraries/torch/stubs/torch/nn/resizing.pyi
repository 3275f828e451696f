import primitive
from torch.nn import _Layer, functional

class Upsample(_Layer):
    def __init__(
        self, size=None, scale_factor=None, mode="nearest", align_corners=None, recompute_scale_factor=None
    ):
        primitive.set_fields(
            self, size=size, scale_factor=scale_factor, mode=mode, align_corners=align_corners
        )

    def forward(self, input):
        return functional.interpolate(input, self.size, self.scale_factor, self.mode, self.align_corners)

class UpsamplingNearest2d(Upsample): ...

class UpsamplingBilinear2d(Upsample):
    def __init__(self, size=None, scale_factor=None):
        super().__init__(size, scale_factor, "bilinear", True)

class PixelShuffle(_Layer):
    def __init__(self, upscale_factor):
        self.upscale_factor = upscale_factor

    def forward(self, input):
        return functional.pixel_shuffle(input, self.upscale_factor)

class PixelUnshuffle(_Layer):
    def __init__(self, downscale_factor):
        self.downscale_factor = downscale_factor

    def forward(self, input):
        return functional.pixel_unshuffle(input, self.downscale_factor)

class ChannelShuffle(_Layer):
    def __init__(self, groups):
        self.groups = groups

    def forward(self, input):
        return functional.channel_shuffle(input, self.groups)

class _PadNd(_Layer):
    _mode = "constant"

    def __init__(self, padding, value=0.0):
        primitive.set_fields(self, padding=primitive.per_axis(padding, 2 * self._axes), value=value)

    def forward(self, input):
        return functional.pad(input, self.padding, self._mode)

class ZeroPad1d(_PadNd):
    _axes = 1

class ZeroPad2d(_PadNd):
    _axes = 2

class ZeroPad3d(_PadNd):
    _axes = 3

class ConstantPad1d(_PadNd):
    _axes = 1

class ConstantPad2d(_PadNd):
    _axes = 2

class ConstantPad3d(_PadNd):
    _axes = 3

class ReflectionPad1d(_PadNd):
    _mode = "reflect"
    _axes = 1

class ReflectionPad2d(_PadNd):
    _mode = "reflect"
    _axes = 2

class ReflectionPad3d(_PadNd):
    _mode = "reflect"
    _axes = 3

class ReplicationPad1d(_PadNd):
    _axes = 1

class ReplicationPad2d(_PadNd):
    _axes = 2

class ReplicationPad3d(_PadNd):
    _axes = 3

class CircularPad1d(_PadNd):
    _axes = 1

class CircularPad2d(_PadNd):
    _axes = 2

class CircularPad3d(_PadNd):
    _axes = 3
