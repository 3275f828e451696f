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

class State:
    """What `split` takes out of a module. The module stands for it, and its arrays cannot be read by name."""

    def __init__(self, module):
        self._module = module

    def __getitem__(self, name):
        return primitive.unknown("unmodelled", "a variable of a module, by name")

    def _map_children(self, function, others):
        wholes = (*[getattr(other, "_module", other) for other in others],)
        return State(jax.tree_util._map(function, self._module, wholes))

def state(node, *filters):
    return State(node) if len(filters) < 2 else (*[State(node) for _ in filters],)

def graphdef(node):
    return State(node)

def split(node, *filters):
    return State(node), *[State(node) for _ in filters or (None,)]

def merge(graphdef, state, *states, **options):
    is_followed = primitive.sort(state) == "object" and isinstance(state, State)
    return (state if is_followed else graphdef)._module

update = primitive.nothing

def jit(fun=None, **options):
    return jax.jit(fun, **options)

def value_and_grad(f, *, argnums=0, has_aux=False, **options):
    def both(*args, **kwargs):
        value = f(*args, **kwargs)
        jax._scalar_result(value[0] if has_aux else value)
        return value, State(args[0]) if argnums == 0 else primitive.unknown("unmodelled", "these gradients")

    return both

def grad(f, *, argnums=0, has_aux=False, **options):
    def gradient(*args, **kwargs):
        value, slopes = value_and_grad(f, argnums=argnums, has_aux=has_aux)(*args, **kwargs)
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

def _parameter(shape, dtype, is_used=True):
    return Param(_sample(shape, dtype)) if is_used else None

class Linear(Module):
    def __init__(
        self,
        in_features,
        out_features,
        *,
        use_bias=True,
        dtype=None,
        param_dtype="float32",
        preferred_element_type=None,
        **options,
    ):
        primitive.set_fields(
            self,
            in_features=in_features,
            out_features=out_features,
            dtype=dtype if preferred_element_type is None else preferred_element_type,
            kernel=_parameter((in_features, out_features), param_dtype),
            bias=_parameter(out_features, param_dtype, use_bias),
        )

    def __call__(self, inputs):
        return jax._dense(inputs, self.kernel.value, self.dtype)

class _Built(Module):
    """A layer that works as Linen's does, on the weights that it has been made with."""

    def _new(self, name, shape):
        return getattr(self, name).value

class Conv(_Built, linen.Conv):
    def __init__(self, in_features, out_features, kernel_size, strides=1, **options):
        linen.Conv.__init__(self, out_features, kernel_size, strides, **options)
        sizes = (*self.kernel_size, in_features // self.feature_group_count, out_features)
        primitive.set_fields(
            self,
            in_features=in_features,
            kernel=_parameter(sizes, self.param_dtype),
            bias=_parameter(out_features, self.param_dtype, self.use_bias),
        )

    def __call__(self, inputs):
        return linen.Conv.__call__(self, jax._channels(inputs, self.in_features))

class Embed(Module):
    def __init__(self, num_embeddings, features, *, dtype=None, param_dtype="float32", **options):
        table = _parameter((num_embeddings, features), param_dtype)
        primitive.set_fields(
            self, num_embeddings=num_embeddings, features=features, dtype=dtype, embedding=table
        )

    def __call__(self, inputs):
        return jax.numpy.take(self.embedding.value, inputs, 0).astype(self.dtype or self.embedding.dtype)

    def attend(self, query):
        return jax._dense(query, self.embedding.value.T, self.dtype)

class Dropout(Module, linen.Dropout): ...

class LayerNorm(_Built, linen.LayerNorm):
    def __init__(self, num_features, **options):
        linen.LayerNorm.__init__(self, **options)
        primitive.set_fields(
            self,
            scale=_parameter(num_features, self.param_dtype, self.use_scale),
            bias=_parameter(num_features, self.param_dtype, self.use_bias),
        )

class BatchNorm(LayerNorm):
    def __init__(self, num_features, **options):
        super().__init__(num_features, **options)
        statistic = BatchStat(_sample(num_features, "float32"))
        primitive.set_fields(self, mean=statistic, var=statistic)

class RMSNorm(LayerNorm):
    def __init__(self, num_features, **options):
        super().__init__(num_features, use_bias=False, **options)

class Sequential(Module):
    __call__ = linen.Sequential.__call__

    def __init__(self, *layers):
        self.layers = layers
