"""tf.ragged."""

import primitive
import tensorflow as tf

def _is_row(x):
    sort = primitive.sort(x)
    return sort == "list" or sort == "tuple" or (sort == "tensor" and x.ndim != 0)

def _flattened(items, levels, depth):
    """The items below so many more levels of rows, or below all if that is None, and how many there were."""
    if levels == 0 or len(items) == 0 or depth == 8 or not _is_row(items[0]):
        return items, depth
    inner = [item for row in items for item in row]
    return _flattened(inner, None if levels is None else levels - 1, depth + 1)

def constant(pylist, dtype=None, ragged_rank=None, inner_shape=None, name=None, row_splits_dtype=None):
    if not _is_row(pylist):
        return tf.constant(pylist, dtype)
    if ragged_rank is None and inner_shape is not None:
        ragged_rank = _flattened(pylist, None, 0)[1] - len(inner_shape)
    items, depth = _flattened(pylist, ragged_rank, 0)
    values = tf.constant(items, dtype)
    if ragged_rank is not None:
        depth = ragged_rank
    if depth == 0:
        return values
    inner = values.shape[1:] if inner_shape is None else inner_shape
    return tf._ragged((len(pylist), *primitive.each(None, depth), *inner), values.dtype)

def range(starts, limits=None, deltas=1, dtype=None, name=None, row_splits_dtype=None):
    bounds = [tf.convert_to_tensor(bound) for bound in (starts, limits, deltas) if bound is not None]
    rows = tf.zeros((1,))
    for bound in bounds:
        rows = rows + tf.zeros(bound.shape)
    if dtype is None:
        dtype = tf.range(*[tf.zeros((), bound.dtype) for bound in bounds]).dtype
    return tf._ragged((rows.shape[0], None), dtype)

def stack(values, axis=0, name=None):
    if axis != 0:
        return primitive.unknown("partial-model", "tensorflow.ragged.stack along an inner axis")
    first = values[0]
    return tf._ragged((len(values), *primitive.each(None, tf._rank_of(first))), tf._dtype_of(first))

def boolean_mask(data, mask, name=None):
    shape, rank = tf._shape_of(data), tf._rank_of(mask)
    if rank == 1:
        return tf.boolean_mask(data, mask)
    return tf._ragged((shape[0], *primitive.each(None, rank - 1), *shape[rank:]), tf._dtype_of(data))

def _flat(x):
    return x.flat_values if primitive.sort(x) == "tensor" and isinstance(x, tf.RaggedTensor) else x

def map_flat_values(op, *args, **kwargs):
    values = op(*[_flat(x) for x in args], **kwargs)
    for x in args:
        if primitive.sort(x) == "tensor" and isinstance(x, tf.RaggedTensor):
            outer = x.shape[: x.ndim - x.flat_values.ndim + 1]
            return tf._ragged((*outer, *values.shape[1:]), values.dtype)
    return values
