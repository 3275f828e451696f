"""Inputs, outputs and data may be tensors nested in lists, tuples and dicts."""

import keras
import primitive

def _structure(function, x, *rest):
    sort = primitive.sort(x)
    if sort == "list":
        return [_structure(function, item, *rest) for item in x]
    if sort == "tuple":
        return primitive.items([_structure(function, item, *rest) for item in x])
    if sort == "object" and isinstance(x, tuple):
        return type(x)(*[_structure(function, item, *rest) for item in x])
    if sort == "dict":
        return {key: _structure(function, item, *rest) for key, item in x.items()}
    return function(x, *rest) if sort == "tensor" or sort == "opaque" else x

def _leaves(x):
    sort = primitive.sort(x)
    if sort != "list" and sort != "tuple" and sort != "dict":
        return (x,)
    found = ()
    for item in x.values() if sort == "dict" else x:
        found = primitive.join(found, (item,) if primitive.sort(item) == "opaque" else _leaves(item))
    return found

def _first(x):
    sort = primitive.sort(x)
    if sort == "dict":
        return _first(primitive.values(x))
    return _first(x[0]) if (sort == "list" or sort == "tuple") and not _is_empty(x) else x

def _is_empty(x):
    return primitive.is_known(len(x)) and len(x) == 0

def _shape_of(x):
    return x.shape if primitive.sort(x) == "tensor" else keras._like(x).shape

def _shapes_of(x):
    return x.shape if primitive.sort(x) == "tensor" else _structure(_shape_of, x)

def _masks_of(x):
    if primitive.sort(x) != "list" and primitive.sort(x) != "tuple":
        return None
    for item in x:
        if primitive.sort(item) == "tensor" and keras._mask(item) is not None:
            return [keras._mask(each) for each in x]
    return None

def _each_axis(setting, rank):
    """A setting that may be one integer, for each of rank axes."""
    return primitive.each(setting, rank) if primitive.sort(setting) == "int" else setting

def _by_version(second, third):
    """What Keras 2 or Keras 3 gives; both, if the version is not pinned."""
    if keras._version == 0:
        return primitive.either(second, third)
    return second if keras._version == 2 else third

def _is_none(x):
    """Unlike `x is None`, false for an unknown value, which here stands for data that was given."""
    return primitive.sort(x) == "none"
