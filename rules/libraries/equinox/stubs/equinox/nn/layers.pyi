"""These take one sample, without a batch axis."""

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
        self.weight = _sample(shape, dtype) if use_weight else None

    def __call__(self, x, *, key=None):
        return x if self.weight is None else (x * self.weight).astype(x.dtype)

RMSNorm = LayerNorm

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
    def __init__(self, in_size, out_size, width_size, depth, *settings, dtype=None, key, **options):
        hidden = (Linear(in_size, width_size, dtype=dtype, key=key),) if depth else ()
        self.layers = (*hidden, Linear(width_size if depth else in_size, out_size, dtype=dtype, key=key))
