"""Loops and branches, whose functions are traced once."""

import jax
import primitive
from jax import _length, _sliced, _stacked, _traced
from jax.tree_util import _map

def _compare(check, first, second):
    sort, other = primitive.sort(first), primitive.sort(second)
    if sort == "tensor" and other == "tensor":
        check(first, second)
    elif sort in ("tuple", "list", "dict", "tensor") and other in ("tuple", "list", "dict", "tensor"):
        if sort != other or (primitive.is_known(len(first) != len(second)) and len(first) != len(second)):
            primitive.fail("transformation", "a loop's carry or the results of branches differ in structure")
        elif sort == "dict":
            [_compare(check, part, second[key]) for key, part in first.items()]
        elif primitive.is_known(len(first)):
            [_compare(check, part, twin) for part, twin in zip(first, second)]
    elif sort == "object" and other == "object" and isinstance(first, tuple) and isinstance(second, tuple):
        _compare(check, (*first,), (*second,))

def _carried(before, after):
    after = _traced(after)
    _compare(jax._same_carry, before, after)
    return after

def scan(f, init, xs=None, length=None, reverse=False, unroll=1, **options):
    total, carry = _length(xs, 0, length), _traced(init)
    after, y = f(carry, _map(lambda x: _sliced(x, 0), xs, ()))
    return _carried(carry, after), _map(lambda x: _stacked(x, total), y, ())

def map(f, xs, *, batch_size=None):
    return scan(lambda carry, x: (None, f(x)), None, xs)[1]

def while_loop(cond_fun, body_fun, init_val):
    carry = _traced(init_val)
    cond_fun(carry)
    return _carried(carry, body_fun(carry))

def fori_loop(lower, upper, body_fun, init_val, *, unroll=None):
    carry = _traced(init_val)
    return _carried(carry, body_fun(jax.numpy.asarray(primitive.dynamic + lower), carry))

def switch(index, branches, *operands, operand=primitive.absent):
    given = _traced(operands if operand is primitive.absent else (operand,))
    first, *others = [_traced(branch(*given)) for branch in branches]
    [_compare(jax._same_branch, first, other) for other in others]
    return first

def cond(pred, true_fun, false_fun, *operands, operand=primitive.absent):
    return switch(pred, (true_fun, false_fun), *operands, operand=operand)

def stop_gradient(x):
    return _traced(x)

def with_sharding_constraint(x, shardings):
    return x

def pmean(x, axis_name, **options):
    return _traced(x)

pmax = pmin = pmean

def psum(x, axis_name, **options):
    return primitive.some_int if primitive.sort(x) == "int" else _traced(x)

def dynamic_slice_in_dim(operand, start_index, slice_size, axis=0, **options):
    sizes = [*operand.shape]
    sizes[axis] = slice_size
    return jax.lax.dynamic_slice(operand, None, sizes)
