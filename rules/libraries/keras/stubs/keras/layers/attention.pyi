import keras
import primitive
from keras import _each_axis, _is_none
from keras.layers import Layer

class MultiHeadAttention(Layer):
    supports_masking = True

    def __init__(
        self,
        num_heads,
        key_dim,
        value_dim=None,
        dropout=0.0,
        use_bias=True,
        output_shape=None,
        attention_axes=None,
        *rest,
        **options,
    ):
        Layer.__init__(self, **options)
        self.num_heads = self._shared_heads = num_heads
        self.key_dim, self.value_dim = key_dim, key_dim if _is_none(value_dim) else value_dim
        self.use_bias, self._output_sizes, self._attention_axes = use_bias, output_shape, attention_axes

    def _build_for(self, inputs, args, kwargs):
        value = args[0] if len(args) > 0 else kwargs["value"]
        key = args[1] if len(args) > 1 else kwargs.get("key")
        self.build(keras._shape(inputs), keras._shape(value), None if _is_none(key) else keras._shape(key))

    def build(self, query_shape, value_shape, key_shape=None):
        key_shape = value_shape if key_shape is None else key_shape
        self._sizes = (query_shape[-1],) if self._output_sizes is None else _each_axis(self._output_sizes, 1)
        self._query = self._projection("query", (query_shape[-1],), (self.num_heads, self.key_dim))
        self._key = self._projection("key", (key_shape[-1],), (self._shared_heads, self.key_dim))
        self._value = self._projection("value", (value_shape[-1],), (self._shared_heads, self.value_dim))
        self._projection("attention_output", (self.num_heads, self.value_dim), self._sizes)
        self.built = True

    def _projection(self, name, inputs, outputs):
        kernel = self._new_weight(name + "/kernel", (*inputs, *outputs))
        if self.use_bias:
            self._new_weight(name + "/bias", outputs)
        return kernel

    def call(
        self, query, value, key=None, attention_mask=None, return_attention_scores=False, *rest, **options
    ):
        query = keras._project(query, self._query)
        key = keras._project(value if _is_none(key) else key, self._key)
        value = keras._project(value, self._value)
        output = keras._with_last(query, self._sizes, self.compute_dtype)
        scores = self._scores(query, value, key, attention_mask)
        return (output, keras._like(scores, self.compute_dtype)) if return_attention_scores else output

    def _scores(self, query, value, key, mask):
        rank = keras._rank(query)
        if not primitive.is_known(rank) or self._attention_axes is not None or rank < 3:
            return keras._filled(primitive.each(primitive.some_int, primitive.some_int))
        if rank > 3:
            places = (*keras._shape(query)[1:-1], *keras._shape(key)[1:-1])
            return keras._filled((keras._shape(query, 0), self.num_heads, *places))
        scores = keras._head_scores(query, value, key, self.num_heads)
        if mask is not None and primitive.is_known(keras._rank(mask)) and keras._rank(mask) > 1:
            keras._mask_scores(scores, keras.ops.expand_dims(mask, -3) if keras._rank(mask) < 4 else mask)
        return scores

class GroupQueryAttention(MultiHeadAttention):
    def __init__(
        self, head_dim, num_query_heads, num_key_value_heads, dropout=0.0, use_bias=True, *rest, **options
    ):
        MultiHeadAttention.__init__(self, num_query_heads, head_dim, None, dropout, use_bias, **options)
        self._shared_heads = num_key_value_heads

class Attention(Layer):
    def __init__(self, *settings, **options):
        Layer.__init__(self, **options)

    def call(self, inputs, mask=None, training=None, return_attention_scores=False, use_causal_mask=False):
        query = inputs[0]
        if primitive.is_known(keras._rank(query)) and keras._rank(query) == 2:
            return self._attend_from_vector(query, inputs[1], return_attention_scores)
        output, scores = keras._attend(query, inputs[1], inputs[-1])
        return (output, scores) if return_attention_scores else output

    def _attend_from_vector(self, query, value, return_attention_scores):
        # The batch is taken for the steps here, in ways that differ between the layers and the versions.
        unknown = keras._filled(primitive.each(primitive.some_int, primitive.some_int), self.compute_dtype)
        return (unknown, unknown) if return_attention_scores else unknown

    def compute_mask(self, inputs, mask=None):
        return None if mask is None else mask[0]

class AdditiveAttention(Attention): ...
