"""These take one sample, without a batch axis."""

import jax
import primitive
from equinox import Module
from jax import _sample

class Linear(Module):
    def __init__(self, in_features, out_features, use_bias=True, dtype=None, *, key):
        rows, columns = (1 if size == "scalar" else size for size in (out_features, in_features))
        primitive.set_fields(
            self,
            in_features=in_features,
            out_features=out_features,
            weight=_sample((rows, columns), dtype),
            bias=_sample(rows, dtype) if use_bias else None,
        )

    def __call__(self, x, *, key=None):
        y = self.weight @ (x[None] if primitive.sort(self.in_features) == "text" else x)
        y = y if self.bias is None else y + self.bias
        return y[0] if primitive.sort(self.out_features) == "text" else y

class Embedding(Module):
    def __init__(self, num_embeddings=None, embedding_size=None, weight=None, dtype=None, *, key=None):
        self.weight = _sample((num_embeddings, embedding_size), dtype) if weight is None else weight

    def __call__(self, x, *, key=None):
        return self.weight[x]

class Dropout(Module):
    __init__ = primitive.nothing

    def __call__(self, x, *, key=None, **options):
        return x

Identity = Dropout

class LayerNorm(Module):
    def __init__(self, shape, eps=1e-5, use_weight=True, use_bias=True, dtype=None, **options):
        weight = _sample(shape, dtype)
        primitive.set_fields(self, weight=weight if use_weight else None, bias=weight if use_bias else None)

    def __call__(self, x, *, key=None):
        return x if self.weight is None else (x * self.weight).astype(x.dtype)

class RMSNorm(LayerNorm): ...

class Lambda(Module):
    def __init__(self, fn):
        self.fn = fn

    def __call__(self, x, *, key=None):
        return self.fn(x)

class Sequential(Module):
    def __init__(self, layers):
        self.layers = (*layers,)

    def __call__(self, x, *, key=None):
        for layer in self.layers:
            x = layer(x, key=key)
        return x

class MLP(Sequential):
    def __init__(
        self,
        in_size,
        out_size,
        width_size,
        depth,
        activation=None,
        final_activation=None,
        use_bias=True,
        use_final_bias=True,
        dtype=None,
        *,
        key,
        **options,
    ):
        hidden = [
            Linear(width_size if n else in_size, width_size, use_bias, dtype, key=key) for n in range(depth)
        ]
        self.layers = (
            *hidden,
            Linear(width_size if depth else in_size, out_size, use_final_bias, dtype, key=key),
        )

def _slid(function, x):
    """A window's function takes a batch, with its channels last."""
    return jax.numpy.moveaxis(function(jax.numpy.moveaxis(x, 0, -1)[None])[0], -1, 0)

def _margins(padding, spatial):
    if primitive.sort(padding) == "text":
        return "VALID" if padding.upper() == "VALID" else "SAME"
    return [(p, p) if primitive.sort(p) == "int" else p for p in primitive.per_axis(padding, spatial)]

class _Conv(Module):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        use_bias=True,
        padding_mode="ZEROS",
        dtype=None,
        *,
        key,
    ):
        window = primitive.per_axis(kernel_size, self._spatial)
        primitive.set_fields(
            self,
            in_channels=in_channels,
            out_channels=out_channels,
            _settings=(stride, _margins(padding, self._spatial), dilation, None),
            weight=_sample((out_channels, in_channels // groups, *window), dtype),
            bias=_sample((out_channels, *(1,) * self._spatial), dtype) if use_bias else None,
        )

    def __call__(self, x, *, key=None):
        kernel = jax.numpy.moveaxis(self.weight, (0, 1), (-1, -2))
        return _slid(lambda x: jax._convolve(jax._channels(x, self.in_channels), kernel, *self._settings), x)

class Conv1d(_Conv):
    _spatial = 1

class Conv2d(_Conv):
    _spatial = 2

class MaxPool2d(Module):
    def __init__(self, kernel_size, stride=1, padding=0, use_ceil=False):
        primitive.set_fields(self, _settings=(kernel_size, stride, _margins(padding, 2)), use_ceil=use_ceil)

    def __call__(self, x, *, key=None):
        if self.use_ceil:
            return _sample((x.shape[0], primitive.some_int, primitive.some_int), x.dtype)
        return _slid(lambda x: jax._pool(x, *self._settings), x)

class AvgPool2d(MaxPool2d): ...

class AdaptiveAvgPool2d(Module):
    def __init__(self, target_shape):
        self.target_shape = primitive.per_axis(target_shape, 2)

    def __call__(self, x, *, key=None):
        return _sample((x.shape[0], *self.target_shape), x.dtype)
