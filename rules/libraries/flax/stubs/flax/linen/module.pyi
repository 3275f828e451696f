"""A module makes its parameters afresh in each call, so their shapes follow from the input, as in `init`."""

import dataclasses

import jax
import primitive

def _by_name():
    return primitive.unknown("unmodelled", "a variable of a module, by name")

class _Variables:
    """What `init` gives. Its collections are not listed, and one array stands for their leaves."""

    def __init__(self, leaf):
        self.leaf = leaf

    def __getitem__(self, name):
        return self if name in ("params", "batch_stats") else _by_name()

    def __setitem__(self, name, value):
        _by_name()

    def __getattr__(self, name):
        return _by_name()

    def unfreeze(self):
        return self

    def _map_children(self, function, others):
        return _Variables(function(self.leaf, *[getattr(other, "leaf", other) for other in others]))

class _Variable:
    def __init__(self, value):
        self.value = value

def _stored_dtype(dtype):
    """That of a parameter, which the program may have cast since `init`."""
    return primitive.state.get("flax.cast") or dtype

def _own_parameters(variables):
    """What `init` has made, if that is what the variables hold."""
    if primitive.sort(variables) == "dict":
        variables = variables.get("params")
    return variables if primitive.sort(variables) == "object" and isinstance(variables, _Variables) else None

def _note_cast(variables):
    if variables is not None:
        cast = variables.leaf.dtype if primitive.sort(variables.leaf) == "tensor" else "float32"
        if cast != "float32" or "flax.cast" in primitive.state:
            primitive.state["flax.cast"] = None if cast == "float32" else cast

def _note_key(rngs):
    """Keys are of the kind that the program gives."""
    for key in rngs.values() if primitive.sort(rngs) == "dict" else () if rngs is None else (rngs,):
        primitive.state["flax.key"] = key

class Module:
    name = parent = None
    _is_set_up = False
    setup = sow = primitive.nothing

    def __init__(self, **options): ...
    def __post_init__(self): ...
    def __init_subclass__(cls, **options):
        if primitive.is_own(cls):
            dataclasses.dataclass(cls, init=False, eq=False)
            layer = cls.__init__
            if layer is Module.__init__:
                cls.__init__ = _initialise
            elif layer is not _initialise:
                cls.__init__ = _extended(layer)

    def __getattr__(self, name):
        if name.startswith("__") or self._is_set_up:
            raise AttributeError
        self._is_set_up = True
        self.setup()
        return getattr(self, name)

    def _run(self, method, args, kwargs):
        if method is None:
            return self(*args, **kwargs)
        if primitive.sort(method) == "text":
            return getattr(self, method)(*args, **kwargs)
        return (
            method(*args, **kwargs) if primitive.sort(method) == "method" else method(self, *args, **kwargs)
        )

    def _reuse(self, method, args, kwargs):
        return self._run(method, args, kwargs)

    def _new(self, name, shape):
        return primitive.weight(self, name, jax._sample(shape, _stored_dtype(self.param_dtype)))

    def init_with_output(self, rngs, *args, method=None, mutable=None, capture_intermediates=False, **kwargs):
        variables = _Variables(jax._any_weight)
        _note_cast(variables)
        _note_key(rngs)
        primitive.state["flax.run"] = (True, True if mutable is None else mutable)
        return self._run(method, args, kwargs), variables

    def init(self, rngs, *args, **kwargs):
        return self.init_with_output(rngs, *args, **kwargs)[1]

    def apply(
        self, variables, *args, rngs=None, method=None, mutable=False, capture_intermediates=False, **kwargs
    ):
        own = _own_parameters(variables)
        _note_cast(own)
        _note_key(rngs)
        primitive.state["flax.run"] = (False, mutable)
        result = (self._run if own is None else self._reuse)(method, args, kwargs)
        return (
            result
            if mutable is False and not capture_intermediates
            else (result, _Variables(jax._any_weight))
        )

    def bind(self, variables, **options):
        return self

    def param(self, name, init_fn, *args, unbox=True, **kwargs):
        value = init_fn(jax._key, *args, **kwargs)
        cast = primitive.state.get("flax.cast")
        return primitive.weight(self, name, value.astype(cast) if cast else value)

    def variable(self, collection, name, init_fn=None, *args, unbox=True, **kwargs):
        if collection == "batch_stats" and init_fn is not None:
            return _Variable(init_fn(*args, **kwargs))
        # A cache keeps the shapes of the call that made it, which may have been another.
        return _Variable(primitive.unknown("unmodelled", "the value of a module's variable"))

    def make_rng(self, name="params"):
        return primitive.state.get("flax.key")

    def has_variable(self, collection, name):
        return primitive.some_bool

    def is_initializing(self):
        return primitive.state.get("flax.run", (primitive.some_bool,))[0]

    def is_mutable_collection(self, col):
        mutable = primitive.state.get("flax.run", (None, None))[1]
        if primitive.sort(mutable) in ("tuple", "list"):
            return col in mutable
        sort = primitive.sort(mutable)
        return mutable if sort == "bool" else col == mutable if sort == "text" else primitive.some_bool

def _initialise(self, *args, name=None, parent=None, **fields):
    self.name = name
    dataclasses._initialise(self, self.__dataclass_fields__, args, fields)

def _extended(layer):
    """The constructor of a subclass of one of Flax's own layers."""

    def initialise(self, *args, **options):
        layer(self, *args, **options)
        [setattr(self, name, value) for name, value in options.items() if name in self.__dataclass_fields__]

    return initialise

class _Lifted(Module):
    def __init__(self, function):
        self.function = function

    def __call__(self, *args, **kwargs):
        return self.function(*args, **kwargs)

def vmap(target, variable_axes=None, split_rngs=None, in_axes=0, out_axes=0, axis_size=None, **options):
    if primitive.sort(target) != "class":
        return primitive.unknown("unmodelled", "a lifted transformation of a function")
    return lambda *args, **fields: _Lifted(
        jax.vmap(target(*args, **fields), in_axes, out_axes, None, axis_size)
    )

def scan(target, *settings, in_axes=0, out_axes=0, length=None, **options):
    if primitive.sort(target) != "class" or settings:
        return primitive.unknown("unmodelled", "a lifted transformation of a function")

    def scanned(module, carry, *xs):
        total = jax._length(xs, in_axes, length)
        carry, ys = module(carry, *jax.tree_util._map_prefix(jax._sliced, xs, in_axes))
        return carry, jax.tree_util._map_prefix(lambda y, axis: jax._stacked(y, total, axis), ys, out_axes)

    return lambda *args, **fields: _Lifted(primitive.bind(scanned, target(*args, **fields)))

broadcast = None

def compact(function):
    return function

nowrap = compact

def remat(target, *settings, **options):
    return target

checkpoint = jit = remat

def with_partitioning(target, *settings, **options):
    return target

with_logical_partitioning = with_logical_constraint = unbox = with_partitioning

def merge_param(name, first, second):
    return second if first is None else first

def _conv_dimension_numbers(input_shape):
    rank = len(input_shape)
    images = (0, rank - 1, *range(1, rank - 1))
    return jax.lax.ConvDimensionNumbers(images, (rank - 1, rank - 2, *range(rank - 2)), images)
