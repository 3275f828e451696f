"""A lazy layer is an ordinary one that is built by its first input."""

import primitive
from torch import nn

class LazyModuleMixin:
    weight = None
    bias = None
    _channel_axis = 1

    def __init__(self, *args, **options):
        primitive.set_fields(self, training=True, _pending=(args, options))

    def has_uninitialized_params(self):
        return self._pending is not None

    def forward(self, input, *rest, **named):
        if self._pending is not None:
            args, options = self._pending
            training = self.training
            super().__init__(input.shape[self._channel_axis], *args, **options)
            primitive.set_fields(self, training=training, _pending=None)
        return super().forward(input, *rest, **named)

class LazyLinear(LazyModuleMixin, nn.Linear):
    _channel_axis = -1

class LazyConv1d(LazyModuleMixin, nn.Conv1d):
    _channel_axis = -2

class LazyConv2d(LazyModuleMixin, nn.Conv2d):
    _channel_axis = -3

class LazyConv3d(LazyModuleMixin, nn.Conv3d):
    _channel_axis = -4

class LazyConvTranspose1d(LazyModuleMixin, nn.ConvTranspose1d):
    _channel_axis = -2

class LazyConvTranspose2d(LazyModuleMixin, nn.ConvTranspose2d):
    _channel_axis = -3

class LazyConvTranspose3d(LazyModuleMixin, nn.ConvTranspose3d):
    _channel_axis = -4

class LazyInstanceNorm1d(LazyModuleMixin, nn.InstanceNorm1d):
    _channel_axis = -2

class LazyInstanceNorm2d(LazyModuleMixin, nn.InstanceNorm2d):
    _channel_axis = -3

class LazyInstanceNorm3d(LazyModuleMixin, nn.InstanceNorm3d):
    _channel_axis = -4

class LazyBatchNorm1d(LazyModuleMixin, nn.BatchNorm1d): ...
class LazyBatchNorm2d(LazyModuleMixin, nn.BatchNorm2d): ...
class LazyBatchNorm3d(LazyModuleMixin, nn.BatchNorm3d): ...
