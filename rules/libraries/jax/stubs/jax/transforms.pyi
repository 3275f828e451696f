"""Each transformation runs its function once, on what a trace would show it."""

import jax
import primitive
from jax.tree_util import _map, _map_prefix

def _is_array(x):
    return primitive.sort(x) in ("tensor", "int", "float", "bool")

def _as_array(x):
    return jax.numpy.asarray(x) if _is_array(x) and not isinstance(x, jax.Array) else x

def _traced(tree):
    """Objects are passed as they are, since a model is large and holds arrays already."""
    sort = primitive.sort(tree)
    if sort == "object" and not isinstance(tree, tuple):
        return tree
    return _map(_as_array, tree, ())

def _listed(x):
    return () if x is None else (x,) if primitive.sort(x) in ("int", "text") else (*x,)

def jit(fun=None, *rest, static_argnums=None, static_argnames=None, **options):
    if fun is None:
        return lambda fun: jit(fun, static_argnums=static_argnums, static_argnames=static_argnames)
    places, names = _listed(static_argnums), _listed(static_argnames)
    if names or places:
        # Either list implies the other, which takes the parameters' names.
        if primitive.sort(fun) != "function":
            return fun
        formals = [name for name, _, _ in primitive.parameters(fun)]
        names = (
            *names,
            *[
                name
                for index, name in enumerate(formals)
                if index in places or index - len(formals) in places
            ],
        )
        places = (*places, *[index for index, name in enumerate(formals) if name in names])

    def compiled(*args, **kwargs):
        given = [x if index in places else _traced(x) for index, x in enumerate(args)]
        return _traced(
            fun(*given, **{name: x if name in names else _traced(x) for name, x in kwargs.items()})
        )

    return compiled

def checkpoint(fun=None, *rest, **options):
    return checkpoint if fun is None else fun

class named_scope:
    __init__ = __enter__ = __exit__ = primitive.nothing

    def __call__(self, fun):
        return fun

class custom_vjp:
    defvjp = primitive.nothing

    def __init__(self, fun, nondiff_argnums=()):
        self.fun = fun

    def __call__(self, *args, **kwargs):
        return self.fun(*args, **kwargs)

class custom_jvp(custom_vjp):
    defjvps = primitive.nothing

    def defjvp(self, jvp, **options):
        return jvp

def eval_shape(fun, *args, **kwargs):
    return jit(fun)(*args, **kwargs)

def value_and_grad(fun, argnums=0, has_aux=False, **options):
    def both(*args, **kwargs):
        places = _listed(argnums)
        given = [_traced(x) if index in places else x for index, x in enumerate(args)]
        value = fun(*given, **kwargs)
        jax._scalar_result(value[0] if has_aux else value)
        return value, given[argnums] if primitive.sort(argnums) == "int" else (
            *[given[index] for index in places],
        )

    return both

def grad(fun, argnums=0, has_aux=False, **options):
    def gradient(*args, **kwargs):
        value, slopes = value_and_grad(fun, argnums, has_aux)(*args, **kwargs)
        return (slopes, value[1]) if has_aux else slopes

    return gradient

def _sliced(x, axis):
    if axis is None or primitive.sort(x) != "tensor":
        return x
    return jax._slice(x if axis == 0 else jax.numpy.moveaxis(x, axis, 0))

def _stacked(x, total, axis=0):
    if axis is None or not _is_array(x):
        return x
    return jax._stack(x, total) if axis == 0 else jax.numpy.moveaxis(jax._stack(x, total), 0, axis)

def _length(tree, axes, given=None):
    """The size that all mapped axes share."""
    found = []
    _map_prefix(
        lambda x, axis: (
            found.append((x, axis)) if axis is not None and primitive.sort(x) == "tensor" else None
        ),
        tree,
        axes,
    )
    if not primitive.is_known(len(found)) or not found:
        return primitive.some_int if given is None else given
    first, place = found[0]
    [jax._same_length(first, place, x, axis) for x, axis in found[1:]]
    return first.shape[place] if given is None else given

def vmap(fun, in_axes=0, out_axes=0, axis_name=None, axis_size=None, **options):
    def mapped(*args, **kwargs):
        axes = ((*in_axes,) if primitive.sort(in_axes) == "list" else in_axes, 0)
        total = _length((args, kwargs), axes, axis_size)
        args, kwargs = _map_prefix(_sliced, (args, kwargs), axes)
        return _map_prefix(lambda x, axis: _stacked(x, total, axis), fun(*args, **kwargs), out_axes)

    return mapped

def pmap(fun, axis_name=None, *, in_axes=0, out_axes=0, static_broadcasted_argnums=(), **options):
    def mapped(*args, **kwargs):
        static, each = _listed(static_broadcasted_argnums), primitive.sort(in_axes) in ("int", "none")
        axes = [
            None if index in static else in_axes if each else in_axes[index] for index in range(len(args))
        ]
        return vmap(fun, axes, out_axes)(*args, **kwargs)

    return mapped
