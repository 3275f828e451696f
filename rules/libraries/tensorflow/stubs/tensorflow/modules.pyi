"""tf.Module, and the objects that only configure or scope something."""

import primitive
import tensorflow as tf

class _Scope:
    name = primitive.some_text

    def __init__(self, *arguments, **options): ...
    def __enter__(self):
        return self

    __exit__ = reuse_variables = primitive.nothing

class _Options:
    """Holds what the program stores. Any other attribute is a group of further options."""

    def __init__(self, *arguments, **options): ...
    def __getattr__(self, name):
        return _Options()

    def __call__(self, *arguments, **options):
        return self

def get_logger():
    return _Options()

def _variables_in(value, depth):
    sort = primitive.sort(value)
    if sort == "tensor":
        return (value,) if isinstance(value, tf.Variable) else ()
    if depth == 0:
        return ()
    if sort == "object" and isinstance(value, Module):
        parts = primitive.namespace(value).values()
    elif sort == "object":
        return (*getattr(value, "trainable_variables", ()),)
    elif sort == "dict":
        parts = value.values()
    elif sort == "list" or sort == "tuple":
        parts = value
    else:
        return ()
    return (*[variable for part in parts for variable in _variables_in(part, depth - 1)],)

class Module:
    name = primitive.some_text

    def __init__(self, name=None): ...
    @property
    def name_scope(self):
        return _Scope()

    @property
    def variables(self):
        # The depth is bounded because a module may refer back to its owner.
        return _variables_in(self, 6)

    trainable_variables = variables

    @classmethod
    def with_name_scope(cls, method):
        return method
