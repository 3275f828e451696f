"""The graphs and sessions of TensorFlow 1. Building a graph gives its shapes, so a session only fetches."""

import numpy
import primitive
import tensorflow as tf

class Operation:
    name = primitive.some_text
    type = primitive.some_text

    def __init__(self, *arguments, **options): ...
    def run(self, feed_dict=None, session=None):
        _feed(feed_dict)

def _feed(feed_dict):
    """A key that is no placeholder is not told apart from others, and its value is not checked."""
    if primitive.sort(feed_dict) == "dict" and primitive.is_known(len(feed_dict)):
        [_fit(placeholder, value) for placeholder, value in feed_dict.items()]

def _fit(placeholder, value):
    if primitive.sort(placeholder) == "tensor" and primitive.sort(value) != "opaque":
        tf._fed(numpy.asarray(value), placeholder)

def _operation(*arguments, **options):
    return Operation()

class Graph:
    def as_default(self):
        return self

    def __enter__(self):
        return self

    __exit__ = finalize = add_to_collection = primitive.nothing

    def device(self, name):
        return tf._Scope()

    name_scope = control_dependencies = device

    def get_operations(self):
        return [*primitive.each(Operation(), primitive.dynamic)]

    def get_tensor_by_name(self, name):
        return primitive.unknown("data", "a tensor that is found by its name in a graph")

def get_default_graph():
    return Graph()

def _fetched(x):
    if primitive.sort(x) == "tensor":
        return x.numpy()
    return None if primitive.is_known(x) else x

class Session:
    def __init__(self, target="", graph=None, config=None):
        self.graph = Graph()

    def __enter__(self):
        return self

    as_default = __enter__
    __exit__ = close = primitive.nothing

    def run(self, fetches, feed_dict=None, options=None, run_metadata=None):
        _feed(feed_dict)
        return tf.nest._map(_fetched, fetches)

InteractiveSession = Session

def get_default_session():
    return Session()

def placeholder(dtype, shape=None, name=None):
    return primitive.identified(tf.zeros(tf.TensorShape(shape), dtype))

def sparse_placeholder(dtype, shape=None, name=None):
    return tf._sparse(tf.TensorShape(shape), dtype)

def placeholder_with_default(input, shape, name=None):
    return placeholder(tf._dtype_of(input), shape)

def get_variable(name, shape=None, dtype=None, initializer=None, *rest, **options):
    if shape is not None:
        value = tf.zeros(shape, dtype)
    elif primitive.sort(initializer) in ("none", "object", "class", "function"):
        return primitive.unknown("unmodelled", "a variable that is found by its name in a scope")
    else:
        value = initializer
    return primitive.weight(None, name, tf._variable(value, dtype))

def get_variable_scope():
    return tf._Scope()

def get_collection(*arguments, **options):
    return [*primitive.each(primitive.unknown("unmodelled", "the collections of a graph"), primitive.dynamic)]

trainable_variables = global_variables = local_variables = get_collection

class TFRecordReader:
    def __init__(self, *arguments, **options): ...
    def read(self, queue, name=None):
        return tf.zeros((), tf.string), tf.zeros((), tf.string)

TextLineReader = WholeFileReader = FixedLengthRecordReader = TFRecordReader
