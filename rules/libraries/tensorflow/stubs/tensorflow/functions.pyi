"""Traced functions, their signatures, and gradients."""

import primitive
import tensorflow as tf

def _as_tensor(x):
    """What tracing makes of a leaf: numbers and arrays become tensors, and anything else stays."""
    sort = primitive.sort(x)
    if sort == "tensor":
        return x if tf.is_tensor(x) else tf.convert_to_tensor(x)
    return (
        tf.convert_to_tensor(x) if sort == "int" or sort == "float" or sort == "bool" or sort == "text" else x
    )

def _as_argument(x):
    return _as_tensor(x) if primitive.sort(x) == "tensor" else x

class TensorSpec:
    def __init__(self, shape, dtype=tf.float32, name=None):
        self.shape = tf.TensorShape(shape)
        self.dtype = tf.as_dtype(dtype)
        self.name = name

    @classmethod
    def from_tensor(cls, tensor, name=None):
        return cls(tensor.shape, tensor.dtype, name)

    def is_compatible_with(self, other):
        return primitive.some_bool

    def _sample(self):
        return tf.zeros(self.shape, self.dtype)

    def _accept(self, x):
        return tf.ensure_shape(tf.convert_to_tensor(x, self.dtype), self.shape)

class RaggedTensorSpec(TensorSpec):
    def __init__(self, shape=None, dtype=tf.float32, ragged_rank=None, row_splits_dtype=None):
        super().__init__(shape, dtype)

    def _sample(self):
        return tf._ragged(self.shape, self.dtype)

    def _accept(self, x):
        return x if tf.is_tensor(x) else self._sample()

class SparseTensorSpec(RaggedTensorSpec):
    def _sample(self):
        return tf._sparse(self.shape, self.dtype)

def _is_spec(x):
    return primitive.sort(x) == "object" and isinstance(x, TensorSpec)

def _sample_of(spec):
    return spec._sample() if _is_spec(spec) else spec

def _accepted(spec, x):
    return spec._accept(x) if _is_spec(spec) else x

def _spec_of(x):
    if isinstance(x, tf.RaggedTensor):
        return RaggedTensorSpec(x.shape, x.dtype)
    return (
        SparseTensorSpec(x.shape, x.dtype) if isinstance(x, tf.SparseTensor) else TensorSpec(x.shape, x.dtype)
    )

type_spec_from_value = _spec_of

def _hidden_sizes(signature, args):
    sizes = ()
    for spec, x in zip(signature, args):
        if _is_spec(spec) and primitive.sort(x) == "tensor" and primitive.is_known(len(spec.shape)):
            for stated, size in zip(spec.shape, tf._shape_of(x)):
                if not primitive.is_known(stated) and primitive.is_known(size):
                    sizes = (*sizes, size)
    return sizes

class _Function:
    def __init__(self, function, signature):
        self.__wrapped__ = function
        self.input_signature = signature

    def __get__(self, instance, owner=None):
        return _Function(primitive.bind(self.__wrapped__, instance), self.input_signature)

    def __call__(self, /, *args, **kwargs):
        signature = self.input_signature
        if signature is None:
            args = [_as_argument(x) for x in args]
        elif len(args) == len(signature):
            args = [tf.nest._map_together(_accepted, pair) for pair in zip(signature, args)]
            return self._traced(_hidden_sizes(signature, args), args, kwargs)
        return tf.nest._map(_as_tensor, self.__wrapped__(*args, **kwargs))

    def _traced(self, hidden, args, kwargs):
        """The tensors keep the sizes that the signature leaves open, but their static shapes may not."""
        outer = primitive.state.get("tensorflow.hidden_sizes")
        primitive.state["tensorflow.hidden_sizes"] = primitive.frozen(hidden) if hidden else None
        result = self.__wrapped__(*args, **kwargs)
        primitive.state["tensorflow.hidden_sizes"] = outer
        return tf.nest._map(_as_tensor, result)

    @property
    def python_function(self):
        return self.__wrapped__

    @property
    def __name__(self):
        return self.__wrapped__.__name__

    @property
    def graph(self):
        return tf.Graph()

    def get_concrete_function(self, /, *args, **kwargs):
        if len(args) == 0 and self.input_signature is not None:
            args = self.input_signature
        self.__wrapped__(*tf.nest._map(_sample_of, args), **tf.nest._map(_sample_of, kwargs))
        return self

    def pretty_printed_concrete_signatures(self):
        return primitive.some_text

    def experimental_get_tracing_count(self):
        return primitive.dynamic

def function(func=None, input_signature=None, *rest, **options):
    if func is None:
        return lambda func: _Function(func, input_signature)
    return _Function(func, input_signature)

def _gradients(sources):
    """A gradient is shaped like its source, so a list of variables can stand for its own gradients."""
    sort = primitive.sort(sources)
    if sort == "tensor":
        return tf.zeros_like(sources)
    return [*sources] if sort == "list" else sources

class GradientTape:
    def __init__(self, persistent=False, watch_accessed_variables=True): ...
    def __enter__(self):
        return self

    __exit__ = watch = reset = primitive.nothing

    def stop_recording(self):
        return tf._Scope()

    def gradient(self, target, sources, output_gradients=None, unconnected_gradients=None):
        return _gradients(sources)

    def jacobian(self, target, sources, *rest, **options):
        return tf.nest._map(lambda x: tf.zeros((*target.shape, *x.shape), x.dtype), sources)

    def batch_jacobian(self, target, source, *rest, **options):
        return tf.zeros((*target.shape, *source.shape[1:]), source.dtype)

    def watched_variables(self):
        return primitive.unknown("unmodelled", "the variables that a tape has watched")

def gradients(ys, xs, *rest, **options):
    return [tf.zeros_like(xs)] if primitive.sort(xs) == "tensor" else _gradients(xs)

def custom_gradient(f=None):
    if f is None:
        return custom_gradient

    def forward(*args, **kwargs):
        result, backward = f(*args, **kwargs)
        if primitive.sort(result) == "tensor":
            backward(tf.zeros_like(result))
        return result

    return forward

def recompute_grad(f):
    return f

def clip_by_global_norm(t_list, clip_norm, use_norm=None, name=None):
    return [*t_list], tf.linalg.global_norm(t_list)

class IndexedSlices:
    def __init__(self, values, indices, dense_shape=None):
        self.values = values
        self.indices = indices
        self.dense_shape = dense_shape
