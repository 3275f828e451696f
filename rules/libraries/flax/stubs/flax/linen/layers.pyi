import math

import jax
import primitive
from flax.linen import Module, _stored_dtype
from jax import _sample

def _computed(x, dtype, param_dtype):
    """The dtype in which a layer works on x."""
    return dtype if dtype is not None else (x * _sample((), _stored_dtype(param_dtype))).dtype

def _tuple(x):
    return (*x,) if primitive.sort(x) in ("tuple", "list") else (x,)

def _projected(layer, prefix, x, outer, inner):
    """x, whose last axes are `outer`, through a kernel to `inner`. Both are flattened."""
    kernel = layer._new(prefix + "kernel", (*outer, *inner))
    if layer.use_bias:
        layer._new(prefix + "bias", inner)
    return jax._dense(x, kernel.reshape(math.prod(outer), -1), layer.dtype)

class Dense(Module):
    def __init__(self, features, use_bias=True, dtype=None, param_dtype="float32", *rest, **options):
        primitive.set_fields(self, features=features, use_bias=use_bias, dtype=dtype, param_dtype=param_dtype)

    def __call__(self, inputs):
        if self.use_bias:
            self._new("bias", self.features)
        return jax._dense(inputs, self._new("kernel", (inputs.shape[-1], self.features)), self.dtype)

class DenseGeneral(Module):
    def __init__(
        self,
        features,
        axis=-1,
        batch_dims=(),
        use_bias=True,
        dtype=None,
        param_dtype="float32",
        *rest,
        **options,
    ):
        primitive.set_fields(
            self, features=features, axis=axis, use_bias=use_bias, dtype=dtype, param_dtype=param_dtype
        )

    def __call__(self, inputs):
        axes, features = _tuple(self.axis), _tuple(self.features)
        kept, summed = jax.numpy.sum(inputs, axes).shape, (*[inputs.shape[axis] for axis in axes],)
        y = _projected(self, "", inputs.reshape(*kept, math.prod(summed)), summed, features)
        return y.reshape(*kept, *features)

class Embed(Module):
    def __init__(self, num_embeddings, features, dtype=None, param_dtype="float32", *rest, **options):
        primitive.set_fields(
            self, num_embeddings=num_embeddings, features=features, dtype=dtype, param_dtype=param_dtype
        )

    @property
    def embedding(self):
        return self._new("embedding", (self.num_embeddings, self.features))

    def __call__(self, inputs):
        table = self.embedding
        return jax.numpy.take(table, inputs, 0).astype(self.dtype or table.dtype)

    def attend(self, query):
        return jax._dense(query, self.embedding.T, self.dtype)

def _padding(padding):
    if primitive.sort(padding) == "text":
        return "VALID" if padding.upper() == "VALID" else "SAME"
    return (
        padding
        if primitive.sort(padding) == "int"
        else [(p, p) if primitive.sort(p) == "int" else p for p in padding]
    )

def _batched(function, x, spatial):
    """Any number of batch axes is allowed, and none."""
    if not primitive.is_known(x.ndim) or x.ndim == spatial + 2:
        return function(x)
    y = function(x.reshape(-1, *x.shape[-spatial - 1 :]))
    return y.reshape(*x.shape[: -spatial - 1], *y.shape[1:])

class Conv(Module):
    def __init__(
        self,
        features,
        kernel_size,
        strides=1,
        padding="SAME",
        input_dilation=1,
        kernel_dilation=1,
        feature_group_count=1,
        use_bias=True,
        mask=None,
        dtype=None,
        param_dtype="float32",
        *rest,
        **options,
    ):
        primitive.set_fields(
            self,
            features=features,
            kernel_size=_tuple(kernel_size),
            strides=strides,
            padding=_padding(padding),
            input_dilation=input_dilation,
            feature_group_count=feature_group_count,
            kernel_dilation=kernel_dilation,
            use_bias=use_bias,
            dtype=dtype,
            param_dtype=param_dtype,
        )

    def __call__(self, inputs):
        if self.input_dilation not in (1, None):
            return primitive.unknown("unmodelled", "a convolution with input_dilation")
        sizes = (*self.kernel_size, inputs.shape[-1] // self.feature_group_count, self.features)
        kernel = self._new("kernel", sizes)
        if self.use_bias:
            self._new("bias", self.features)
        return _batched(
            lambda x: jax._convolve(x, kernel, self.strides, self.padding, self.kernel_dilation, self.dtype),
            inputs,
            len(self.kernel_size),
        )

class ConvTranspose(Module):
    def __init__(
        self,
        features,
        kernel_size,
        strides=None,
        padding="SAME",
        *rest,
        use_bias=True,
        dtype=None,
        param_dtype="float32",
        transpose_kernel=False,
        preferred_element_type=None,
        **options,
    ):
        spatial = len(_tuple(kernel_size))
        primitive.set_fields(
            self,
            features=features,
            kernel_size=_tuple(kernel_size),
            use_bias=use_bias,
            transpose_kernel=transpose_kernel,
            strides=primitive.per_axis(strides or 1, spatial),
            padding=padding,
            dtype=dtype if preferred_element_type is None else preferred_element_type,
            param_dtype=param_dtype,
        )

    def __call__(self, inputs):
        widths = (inputs.shape[-1], self.features)
        self._new("kernel", (*self.kernel_size, *(widths[::-1] if self.transpose_kernel else widths)))
        if self.use_bias:
            self._new("bias", self.features)
        first, is_same = -1 - len(self.strides), self.padding in ("SAME", "CIRCULAR")
        sizes = [
            size * stride if is_same else primitive.some_int
            for size, stride in zip(inputs.shape[first:], self.strides)
        ]
        return _sample(
            (*inputs.shape[:first], *sizes, self.features), _computed(inputs, self.dtype, self.param_dtype)
        )

def max_pool(inputs, window_shape, strides=None, padding="VALID", **options):
    return _batched(
        lambda x: jax._pool(x, window_shape, strides or 1, _padding(padding)), inputs, len(window_shape)
    )

avg_pool = max_pool

class _Norm(Module):
    def __init__(
        self,
        *settings,
        dtype=None,
        param_dtype="float32",
        use_scale=True,
        use_bias=True,
        axis=-1,
        feature_axes=None,
        **options,
    ):
        axes = _tuple(axis if feature_axes is None else feature_axes)
        primitive.set_fields(
            self, dtype=dtype, param_dtype=param_dtype, use_scale=use_scale, use_bias=use_bias, _axes=axes
        )

    def __call__(self, x, *rest, **options):
        if not (self.use_scale or self.use_bias):
            return x.astype(self.dtype or x.dtype)
        sizes = x.shape[self._axes[0]] if len(self._axes) == 1 else [x.shape[axis] for axis in self._axes]
        if self.use_scale:
            self._new("scale", sizes)
        if self.use_bias:
            self._new("bias", sizes)
        return x.astype(_computed(x, self.dtype, self.param_dtype))

class LayerNorm(_Norm): ...
class BatchNorm(_Norm): ...
class GroupNorm(_Norm): ...

class RMSNorm(_Norm):
    def __init__(self, *settings, **options):
        super().__init__(use_bias=False, **options)

class Dropout(Module):
    __init__ = primitive.nothing

    def __call__(self, inputs, *rest, **options):
        return inputs

class Sequential(Module):
    def __init__(self, layers, **options):
        self.layers = layers

    def __call__(self, *args, **kwargs):
        x = self.layers[0](*args, **kwargs)
        for layer in self.layers[1:]:
            x = (
                layer(*x)
                if primitive.sort(x) == "tuple"
                else layer(**x)
                if primitive.sort(x) == "dict"
                else layer(x)
            )
        return x

class MultiHeadDotProductAttention(Module):
    def __init__(
        self,
        num_heads,
        dtype=None,
        param_dtype="float32",
        qkv_features=None,
        out_features=None,
        *rest,
        use_bias=True,
        **options,
    ):
        primitive.set_fields(
            self,
            num_heads=num_heads,
            dtype=dtype,
            param_dtype=param_dtype,
            qkv_features=qkv_features,
            out_features=out_features,
            use_bias=use_bias,
        )

    def __call__(self, inputs_q, inputs_k=None, inputs_v=None, *, inputs_kv=None, **options):
        keys = inputs_kv if inputs_kv is not None else inputs_q if inputs_k is None else inputs_k
        values = keys if inputs_v is None else inputs_v
        width = inputs_q.shape[-1]
        heads = (self.num_heads, (self.qkv_features or width) // self.num_heads)
        query = _projected(self, "query.", inputs_q, (width,), heads)
        key = _projected(self, "key.", keys, (keys.shape[-1],), heads)
        value = _projected(self, "value.", values, (values.shape[-1],), heads)
        # All heads together take the work of one that is as wide.
        mixed = query @ jax.numpy.swapaxes(key, -1, -2) @ value
        return _projected(self, "out.", mixed, heads, (self.out_features or width,))

class MultiHeadAttention(MultiHeadDotProductAttention): ...

class SelfAttention(MultiHeadDotProductAttention):
    def __call__(self, inputs_q, *rest, **options):
        return super().__call__(inputs_q)

def make_attention_mask(query_input, key_input, pairwise_fn=None, extra_batch_dims=0, dtype="float32"):
    mask = (query_input[..., None, :, None] * key_input[..., None, None, :]).astype(dtype)
    return mask.reshape((1,) * extra_batch_dims + mask.shape) if extra_batch_dims else mask

def make_causal_mask(x, extra_batch_dims=0, dtype="float32"):
    return make_attention_mask(x, x, None, extra_batch_dims, dtype)

def combine_masks(*masks, dtype="float32"):
    total = None
    for mask in masks:
        total = total if mask is None else mask if total is None else jax.numpy.logical_and(total, mask)
    return None if total is None else total.astype(dtype)

class RNNCellBase(Module): ...

class GRUCell(RNNCellBase):
    num_feature_axes = 1

    def __init__(self, features, *settings, dtype=None, param_dtype="float32", **options):
        primitive.set_fields(self, features=features, dtype=dtype, param_dtype=param_dtype)

    def initialize_carry(self, rng, input_shape):
        return _sample((*input_shape[:-1], self.features), self.param_dtype)

    def _gate(self, name, x, size, has_bias):
        if has_bias:
            self._new(name + ".bias", size)
        return jax._dense(x, self._new(name + ".kernel", (x.shape[-1], size)), self.dtype)

    def __call__(self, carry, inputs):
        size = carry.shape[-1]
        [self._gate("h" + gate, carry, size, gate == "n") for gate in ("r", "z", "n")]
        state = carry * [self._gate("i" + gate, inputs, size, True) for gate in ("r", "z", "n")][0]
        return state, state

class LSTMCell(GRUCell):
    def initialize_carry(self, rng, input_shape):
        return (super().initialize_carry(rng, input_shape),) * 2

    def __call__(self, carry, inputs):
        size = carry[1].shape[-1]
        [self._gate("h" + gate, carry[1], size, True) for gate in ("i", "f", "g", "o")]
        state = carry[0] * [self._gate("i" + gate, inputs, size, False) for gate in ("i", "f", "g", "o")][0]
        return (state, state), state

class OptimizedLSTMCell(LSTMCell): ...

class RNN(Module):
    def __init__(self, cell, time_major=False, return_carry=False, *rest, **options):
        primitive.set_fields(self, cell=cell, time_major=time_major, return_carry=return_carry)

    def __call__(self, inputs, *, initial_carry=None, return_carry=None, time_major=None, **options):
        axis = (
            0
            if (self.time_major if time_major is None else time_major)
            else inputs.ndim - self.cell.num_feature_axes - 1
        )
        step = jax._sliced(inputs, axis)
        carry, y = self.cell(
            self.cell.initialize_carry(None, step.shape) if initial_carry is None else initial_carry, step
        )
        y = jax.tree_util._map(lambda x: jax._stacked(x, inputs.shape[axis], axis), y, ())
        return (carry, y) if (self.return_carry if return_carry is None else return_carry) else y
