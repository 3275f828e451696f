"""Modules hold their arrays, as PyTorch's do."""

import jax
import primitive
from flax import linen
from jax import _sample
from jax.tree_util import _map_arrays

class Module:
    _map_children = _map_arrays
    train = eval = sow = primitive.nothing

class Variable:
    _map_children = _map_arrays

    def __init__(self, value, **options):
        primitive.set_fields(self, value=value, __array_value__=value)

    def __class_getitem__(cls, item):
        return cls

    def __getitem__(self, index):
        return self.value[index]

    def __setitem__(self, index, value):
        self.value = self.value.at[index].set(value)

    def __getattr__(self, name):
        return getattr(self.value, name)

    def __add__(self, other):
        return self.value + other

    def __mul__(self, other):
        return self.value * other

    def __matmul__(self, other):
        return self.value @ other

    __radd__, __rmul__ = __add__, __mul__

class Param(Variable): ...
class BatchStat(Variable): ...

class Rngs:
    __init__ = primitive.nothing

    def __call__(self):
        return jax._key

    def __getattr__(self, name):
        return (
            self
            if name in ("params", "dropout", "default")
            else primitive.unknown("unmodelled", "this member of Rngs")
        )

class Optimizer:
    __init__ = update = primitive.nothing

class DiffState:
    def __init__(self, argnum, filter):
        self.argnum = argnum

def jit(fun=None, **options):
    return jax.jit(fun, **options)

def value_and_grad(f, *, argnums=0, has_aux=False, **options):
    def both(*args, **kwargs):
        value = f(*args, **kwargs)
        jax._scalar_result(value[0] if has_aux else value)
        return value, primitive.unknown("unmodelled", "the state of a module")

    return both

def grad(f, *, argnums=0, has_aux=False, **options):
    def gradient(*args, **kwargs):
        value, slopes = value_and_grad(f, has_aux=has_aux)(*args, **kwargs)
        return (slopes, value[1]) if has_aux else slopes

    return gradient

def split_rngs(**options):
    return lambda function: function

def vmap(f=None, **options):
    return (lambda f: jax.vmap(f, **options)) if f is None else jax.vmap(f, **options)

def scan(f=None, **options):
    """Only with its default axes: a carry, and one argument to go through."""
    if options.keys() - {"length", "unroll", "reverse"}:
        return primitive.unknown("unmodelled", "nnx.scan with axes of its own")
    return (
        (lambda f: scan(f, **options))
        if f is None
        else lambda carry, xs: jax.lax.scan(f, carry, xs, **options)
    )

class Linear(Module):
    def __init__(self, in_features, out_features, *, dtype=None, param_dtype="float32", **options):
        kernel = Param(_sample((in_features, out_features), param_dtype))
        primitive.set_fields(
            self, in_features=in_features, out_features=out_features, dtype=dtype, kernel=kernel
        )

    def __call__(self, inputs):
        return jax._dense(inputs, self.kernel.value, self.dtype)

class Conv(linen.Conv, Module):
    def __init__(self, in_features, out_features, kernel_size, strides=1, **options):
        linen.Conv.__init__(self, out_features, kernel_size, strides, **options)
        self.in_features = in_features

    def __call__(self, inputs):
        return super().__call__(jax._channels(inputs, self.in_features))

class Embed(linen.Embed, Module): ...
class Dropout(linen.Dropout, Module): ...
class LayerNorm(linen.LayerNorm, Module): ...
class BatchNorm(linen.BatchNorm, Module): ...
class RMSNorm(linen.RMSNorm, Module): ...

class Sequential(linen.Sequential, Module):
    def __init__(self, *layers):
        self.layers = layers
