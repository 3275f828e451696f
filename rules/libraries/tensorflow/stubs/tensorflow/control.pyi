"""Control flow. Each of these runs its functions as eager execution would."""

import primitive
import tensorflow as tf

def _traced(structure):
    return tf.nest._map(tf._as_tensor, structure)

def cond(pred, true_fn=None, false_fn=None, name=None, **options):
    return _traced(true_fn() if pred else false_fn())

def case(pred_fn_pairs, default=None, exclusive=False, strict=False, name=None):
    for pred, branch in pred_fn_pairs:
        if pred:
            return _traced(branch())
    return _traced(default())

def switch_case(branch_index, branch_fns, default=None, name=None):
    branches = [*branch_fns.values()] if isinstance(branch_fns, dict) else branch_fns
    if default is not None and primitive.some_bool:
        return _traced(default())
    return _traced(branches[primitive.dynamic]())

def _carried(x):
    """x as a loop variable: a tensor whose numbers vary."""
    x = tf._as_tensor(x)
    return tf.zeros_like(x) if primitive.sort(x) == "tensor" and isinstance(x, tf.Tensor) else x

def while_loop(cond, body, loop_vars, *rest, **options):
    state = tf.nest._map(_carried, (*loop_vars,))
    if len(state) == 1:
        # A body may return a lone variable bare, and then the loop does.
        if primitive.sort(body(*state)) == "tensor":
            return _looped(cond, lambda x: (body(x),), state)[0]
    return tf.nest._like(loop_vars, [*_looped(cond, body, state)])

def _looped(cond, body, state):
    while cond(*state):
        state = tf.nest._map(_carried, (*body(*state),))
    return state

def _elements(elems):
    return tf.nest._map(tf._element, elems)

def _stacked_like(elems, results):
    total = tf._shape_of(tf.nest._first_leaf(elems))[0]
    return tf.nest._map(lambda x: tf._batch(x, total), results)

def map_fn(fn, elems, *rest, **options):
    return _stacked_like(elems, fn(_elements(elems)))

vectorized_map = map_fn

def foldl(fn, elems, initializer=None, *rest, **options):
    item = _elements(elems)
    return _traced(fn(item if initializer is None else _traced(initializer), item))

foldr = foldl

def scan(fn, elems, initializer=None, *rest, **options):
    return _stacked_like(elems, foldl(fn, elems, initializer))

def _as_outputs(result, Tout):
    if primitive.sort(Tout) == "tuple" or primitive.sort(Tout) == "list":
        if len(Tout) == 1 and primitive.sort(result) == "tensor":
            result = (result,)
        return [_as_outputs(result[index], Tout[index]) for index in range(len(Tout))]
    return Tout._accept(result) if tf._is_spec(Tout) else tf.convert_to_tensor(result, Tout)

def py_function(func=None, inp=None, Tout=None, name=None):
    if func is None:
        return lambda func: lambda *inp: py_function(func, inp, Tout)
    return _as_outputs(func(*[tf._as_tensor(x) for x in inp]), Tout)

def numpy_function(func=None, inp=None, Tout=None, stateful=True, name=None):
    if func is None:
        return lambda func: lambda *inp: numpy_function(func, inp, Tout)
    return _as_outputs(func(*[tf._as_tensor(x).numpy() for x in inp]), Tout)

py_func = numpy_function

class TensorArray:
    def __init__(self, dtype, size=None, dynamic_size=None, *rest, element_shape=None, **options):
        self.dtype = tf.as_dtype(dtype)
        self._size = primitive.dynamic if dynamic_size or size is None else int(size)
        self._element = None if element_shape is None else tf.zeros(element_shape, dtype)

    def write(self, index, value, name=None):
        self._element = tf.zeros_like(value, self.dtype)
        return self

    def unstack(self, value, name=None):
        self._size = tf._shape_of(value)[0]
        return self.write(0, tf._element(value))

    def scatter(self, indices, value, name=None):
        return self.write(0, tf._element(value))

    def read(self, index, name=None):
        element = self._element
        if element is None:
            raise IndexError("nothing was written to the TensorArray")
        return element

    def stack(self, name=None):
        return tf._batch(self.read(0), self._size)

    def gather(self, indices, name=None):
        return tf._batch(self.read(0), len(indices))

    def concat(self, name=None):
        return tf._batch(tf._element(self.read(0)), primitive.dynamic)

    def size(self, name=None):
        return tf.constant(self._size)

    close = mark_used = primitive.nothing
