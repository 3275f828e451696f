import primitive
import torch
from torch.nn import _Layer, _weight, functional

class _NormBase(_Layer):
    reset_running_stats = primitive.nothing

    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        weight = _weight(num_features, dtype=dtype) if affine else None
        statistic = torch.empty(num_features, dtype=dtype) if track_running_stats else None
        primitive.set_fields(
            self,
            training=True,
            num_features=num_features,
            eps=eps,
            momentum=momentum,
            affine=affine,
            track_running_stats=track_running_stats,
            weight=weight,
            bias=weight if bias else None,
            running_mean=statistic,
            running_var=statistic,
            num_batches_tracked=torch.empty((), dtype=torch.int64) if track_running_stats else None,
        )

    def _check_input_dim(self, input):
        torch.nn._ranked(input, self._least_rank, self._most_rank)

class _BatchNorm(_NormBase):
    _least_rank = 2
    _most_rank = 32

    def forward(self, input):
        mean = self.running_mean
        input = torch.nn._ranked(input, self._least_rank, self._most_rank)
        return functional.batch_norm(input, mean, mean, self.weight, None, mean is None or self.training)

class BatchNorm1d(_BatchNorm):
    _most_rank = 3

class BatchNorm2d(_BatchNorm):
    _least_rank = 4
    _most_rank = 4

class BatchNorm3d(_BatchNorm):
    _least_rank = 5
    _most_rank = 5

class SyncBatchNorm(_BatchNorm):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        process_group=None,
        device=None,
        dtype=None,
    ):
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype)

    @classmethod
    def convert_sync_batchnorm(cls, module, process_group=None):
        return module

class _InstanceNorm(_NormBase):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=False,
        track_running_stats=False,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias)

    def forward(self, input):
        input = torch.nn._ranked(input, self._least_rank, self._most_rank)
        if primitive.is_known(input.dim()) and input.dim() == self._least_rank:
            return self._normalise(input.unsqueeze(0)).squeeze(0)
        return self._normalise(input)

    def _normalise(self, input):
        own_statistics = self.running_mean is None or self.training
        return functional.instance_norm(
            input, self.running_mean, self.running_var, self.weight, self.bias, own_statistics
        )

class InstanceNorm1d(_InstanceNorm):
    _least_rank = 2
    _most_rank = 3

class InstanceNorm2d(_InstanceNorm):
    _least_rank = 3
    _most_rank = 4

class InstanceNorm3d(_InstanceNorm):
    _least_rank = 4
    _most_rank = 5

class LayerNorm(_Layer):
    def __init__(
        self, normalized_shape, eps=1e-5, elementwise_affine=True, bias=True, device=None, dtype=None
    ):
        shape = primitive.per_axis(normalized_shape, 1)
        weight = _weight(shape, dtype=dtype) if elementwise_affine else None
        primitive.set_fields(
            self,
            normalized_shape=shape,
            eps=eps,
            elementwise_affine=elementwise_affine,
            weight=weight,
            bias=weight if bias else None,
        )

    def forward(self, input):
        return functional.layer_norm(input, self.normalized_shape, self.weight)

class RMSNorm(_Layer):
    def __init__(self, normalized_shape, eps=None, elementwise_affine=True, device=None, dtype=None):
        shape = primitive.per_axis(normalized_shape, 1)
        weight = _weight(shape, dtype=dtype) if elementwise_affine else None
        primitive.set_fields(
            self, normalized_shape=shape, eps=eps, elementwise_affine=elementwise_affine, weight=weight
        )

    def forward(self, x):
        return functional.rms_norm(x, self.normalized_shape, self.weight)

class GroupNorm(_Layer):
    def __init__(
        self, num_groups, num_channels, eps=1e-5, affine=True, device=None, dtype=None, *, bias=True
    ):
        torch.nn._divides("normalisation", num_groups, "groups", num_channels, "channels")
        weight = _weight(num_channels, dtype=dtype) if affine else None
        primitive.set_fields(
            self,
            num_groups=num_groups,
            num_channels=num_channels,
            eps=eps,
            affine=affine,
            weight=weight,
            bias=weight if bias else None,
        )

    def forward(self, input):
        return functional.group_norm(input, self.num_groups, self.weight)

class LocalResponseNorm(_Layer):
    def __init__(self, size, alpha=1e-4, beta=0.75, k=1.0):
        self.size = size

    def forward(self, input):
        return functional.local_response_norm(input, self.size)

class CrossMapLRN2d(LocalResponseNorm): ...
