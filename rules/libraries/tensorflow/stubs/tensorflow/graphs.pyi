"""The graphs and sessions of TensorFlow 1. Building a graph gives its shapes, so a session only fetches."""

import primitive
import tensorflow as tf

class Operation:
    name = primitive.some_text
    type = primitive.some_text

    def __init__(self, *arguments, **options): ...

    run = primitive.nothing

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
        return tf.nest._map(_fetched, fetches)

InteractiveSession = Session

def get_default_session():
    return Session()

def placeholder(dtype, shape=None, name=None):
    return tf.zeros(tf.TensorShape(shape), dtype)

def sparse_placeholder(dtype, shape=None, name=None):
    return tf._sparse(tf.TensorShape(shape), dtype)

def placeholder_with_default(input, shape, name=None):
    return tf.zeros(tf.TensorShape(shape), tf._dtype_of(input))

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
