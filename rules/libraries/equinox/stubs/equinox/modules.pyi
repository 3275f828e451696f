import dataclasses

import jax
import primitive
from jax.tree_util import _map_arrays, _map_prefix

class Module:
    _map_children = _map_arrays

    def __init_subclass__(cls, **options):
        if primitive.is_own(cls) and not primitive.is_own(cls.__init__):
            dataclasses.dataclass(cls, eq=False)

def field(*, static=False, converter=None, **options):
    return dataclasses.field(**options)

def is_array(x):
    return primitive.sort(x) == "tensor" if primitive.is_known(x) else primitive.some_bool

is_inexact_array = is_array

class _Rest:
    """What `partition` leaves over. The other half stands for the whole."""

def partition(pytree, filter_spec, **options):
    return pytree, _Rest()

def filter(pytree, filter_spec, **options):
    return pytree

def combine(first, *others, **options):
    return others[0] if primitive.sort(first) == "object" and isinstance(first, _Rest) else first

def apply_updates(model, updates):
    return model

def filter_jit(fun=None, **options):
    def compiled(*args, **kwargs):
        return fun(*[jax._strong(x) if is_array(x) is True else x for x in args], **kwargs)

    return filter_jit if fun is None else compiled

def filter_value_and_grad(fun=None, *, has_aux=False):
    return (
        (lambda fun: filter_value_and_grad(fun, has_aux=has_aux))
        if fun is None
        else jax.value_and_grad(fun, 0, has_aux)
    )

def filter_grad(fun=None, *, has_aux=False):
    return (lambda fun: filter_grad(fun, has_aux=has_aux)) if fun is None else jax.grad(fun, 0, has_aux)

def if_array(axis):
    return axis

def filter_vmap(fun=None, *, in_axes=0, out_axes=0, axis_name=None, axis_size=None):
    if fun is None:
        return lambda fun: filter_vmap(fun, in_axes=in_axes, out_axes=out_axes, axis_size=axis_size)

    def mapped(*args):
        total = jax._length(args, in_axes, axis_size)
        result = fun(*_map_prefix(jax._sliced, args, in_axes))
        return _map_prefix(
            lambda x, axis: jax._stacked(x, total, axis) if primitive.sort(x) == "tensor" else x,
            result,
            out_axes,
        )

    return mapped
