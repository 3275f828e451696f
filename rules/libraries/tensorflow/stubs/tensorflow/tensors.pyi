"""The classes of TensorFlow's values. Most of their methods are rows in rules/libraries/tensorflow/."""

import numpy
import primitive
import tensorflow as tf

class _Symbol:
    name = primitive.some_text
    device = primitive.some_text

    @property
    def graph(self):
        return tf.Graph()

    @property
    def op(self):
        return tf.Operation()

    def __iter__(self):
        return primitive.items(tf.unstack(self))

    def __array__(self, dtype=None, copy=None):
        return numpy.asarray(self, dtype)

    def eval(self, feed_dict=None, session=None):
        tf._feed(feed_dict)
        return self.numpy()

    def ref(self):
        return _Reference(self)

    # The extractor binds the result of this statement to its receiver.
    def set_shape(self, shape):
        return self if isinstance(self, Variable) else tf.ensure_shape(self, shape)

class _Reference:
    def __init__(self, tensor):
        self.tensor = tensor

    def deref(self):
        return self.tensor

class Tensor(_Symbol):
    def __make__(op, value_index=0, dtype=None):
        return tf.zeros(primitive.each(primitive.some_int, primitive.some_int), dtype)

    def assign(self, value, *rest, **options):
        # Only a slice of a variable has this method. It gives the whole variable.
        return tf.placeholder(self.dtype)

class Variable(_Symbol):
    trainable = primitive.some_bool

    def __make__(
        initial_value=None,
        trainable=None,
        validate_shape=True,
        caching_device=None,
        name=None,
        variable_def=None,
        dtype=None,
        import_scope=None,
        constraint=None,
        synchronization=None,
        aggregation=None,
        shape=None,
        **options,
    ):
        if primitive.sort(initial_value) in ("function", "method", "object"):
            initial_value = initial_value()
        if shape is not None:
            initial_value = tf.zeros(shape, tf._dtype_of(initial_value))
        return primitive.weight(None, name, tf._variable(initial_value, dtype))

    @property
    def initializer(self):
        return tf.Operation()

    def scatter_nd_update(self, *arguments, **options):
        return self

    scatter_nd_add = scatter_nd_sub = scatter_add = scatter_sub = scatter_update = scatter_nd_update

class DType:
    def __make__(type_enum):
        return tf.as_dtype(type_enum)

    @property
    def is_floating(self):
        return self.name in ("float16", "bfloat16", "float32", "float64")

    @property
    def is_complex(self):
        return self.name in ("complex64", "complex128")

    @property
    def is_unsigned(self):
        return self.name in ("uint8", "uint16", "uint32", "uint64")

    @property
    def is_integer(self):
        return self.name in ("int8", "int16", "int32", "int64") or self.is_unsigned

    @property
    def is_bool(self):
        return self.name == "bool"

    @property
    def real_dtype(self):
        return tf.abs(tf.zeros((), self)).dtype

    @property
    def max(self):
        return primitive.some_int if self.is_integer else primitive.some_float

    min = max

def is_tensor(x):
    return isinstance(x, _Symbol)
