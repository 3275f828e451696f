"""Top-level functions that compose other operations."""

import primitive
import tensorflow as tf

class _TopK(tuple):
    values = property(lambda self: self[0])
    indices = property(lambda self: self[1])

class _Unique(tuple):
    y = property(lambda self: self[0])
    idx = property(lambda self: self[1])
    count = property(lambda self: self[2])

def unique(x, out_idx=tf.int32, name=None):
    values, places = tf._unique(x)
    return primitive.wrap("tensorflow._Unique", (values, tf.cast(places, out_idx)))

def unique_with_counts(x, out_idx=tf.int32, name=None):
    values, places = unique(x, out_idx)
    return primitive.wrap("tensorflow._Unique", (values, places, tf.zeros_like(values, out_idx)))

def sequence_mask(lengths, maxlen=None, dtype=tf.bool, name=None):
    if maxlen is None:
        maxlen = tf.reduce_max(tf.cast(lengths, tf.int32))
    return tf._mask_of_lengths(lengths, maxlen, dtype)

def linspace(start, stop, num, name=None, axis=0):
    points = tf._spaced(start, stop, num)
    if axis == 0:
        return points
    total, *rest = points.shape
    place = axis % points.ndim
    return tf.zeros((*rest[:place], total, *rest[place:]), points.dtype)

def meshgrid(*args, indexing="xy", name=None):
    sizes = [int(tf.size(x)) for x in args]
    if indexing == "xy" and len(sizes) > 1:
        sizes = [sizes[1], sizes[0], *sizes[2:]]
    return [tf.zeros(sizes, tf._dtype_of(x)) for x in args]

def dynamic_partition(data, partitions, num_partitions, name=None):
    return [*primitive.each(tf.boolean_mask(data, tf.zeros_like(partitions, tf.bool)), num_partitions)]

def dynamic_stitch(indices, data, name=None):
    rest = tf._shape_of(data[0])[tf._rank_of(indices[0]) :]
    return tf.zeros((None, *rest), tf._dtype_of(data[0]))

def _slice_bound(sizes, axis, mask):
    return None if mask >> axis & 1 else sizes[axis]

def strided_slice(
    input_,
    begin,
    end,
    strides=None,
    begin_mask=0,
    end_mask=0,
    ellipsis_mask=0,
    new_axis_mask=0,
    shrink_axis_mask=0,
    var=None,
    name=None,
):
    index = []
    for axis in range(len(begin)):
        if ellipsis_mask >> axis & 1:
            index.append(...)
        elif new_axis_mask >> axis & 1:
            index.append(None)
        elif shrink_axis_mask >> axis & 1:
            index.append(begin[axis])
        else:
            step = None if strides is None else strides[axis]
            index.append(
                slice(_slice_bound(begin, axis, begin_mask), _slice_bound(end, axis, end_mask), step)
            )
    return tf.convert_to_tensor(input_)[(*index,)]

def shape_n(input, out_type=None, name=None):
    return [tf.shape(x, out_type) for x in input]

def identity_n(input, name=None):
    return [tf.identity(x) for x in input]

def broadcast_static_shape(shape_x, shape_y):
    return (tf.zeros(shape_x) + tf.zeros(shape_y)).shape

def broadcast_dynamic_shape(shape_x, shape_y):
    return tf.shape(tf.zeros(shape_x) + tf.zeros(shape_y))

def histogram_fixed_width(values, value_range, nbins=100, dtype=tf.int32, name=None):
    return tf.zeros((nbins,), dtype)

def get_static_value(tensor, partial=False):
    return tensor.numpy() if tf.is_tensor(tensor) else tensor

def dimension_value(dimension):
    return dimension

Dimension = dimension_value

def check_numerics(tensor, message=None, name=None):
    return tf.identity(tensor)

def timestamp(name=None):
    return tf.zeros((), tf.float64)

def parallel_stack(values, name=None):
    return tf.stack(values)

def unravel_index(indices, dims, name=None):
    return tf.zeros((len(dims), *tf._shape_of(indices)), tf._dtype_of(indices))

def histogram_fixed_width_bins(values, value_range, nbins=100, dtype=tf.int32, name=None):
    return tf.zeros_like(values, dtype)

def _blocks(block_shape, margins):
    """Each block size with the total margin of its axis, and the number of blocks."""
    blocks = (block_shape, block_shape) if isinstance(block_shape, int) else block_shape
    pairs = [(int(block), int(before + after)) for block, (before, after) in zip(blocks, margins)]
    return pairs, int(tf.reduce_prod(blocks))

def space_to_batch(input, block_shape, paddings, name=None):
    (batch, *rest), (pairs, total) = tf._shape_of(input), _blocks(block_shape, paddings)
    sizes = [(size + margin) // block for size, (block, margin) in zip(rest, pairs)]
    return tf.zeros((batch * total, *sizes, *rest[len(pairs) :]), tf._dtype_of(input))

space_to_batch_nd = space_to_batch

def batch_to_space(input, block_shape, crops, name=None):
    (batch, *rest), (pairs, total) = tf._shape_of(input), _blocks(block_shape, crops)
    sizes = [size * block - margin for size, (block, margin) in zip(rest, pairs)]
    return tf.zeros((batch // total, *sizes, *rest[len(pairs) :]), tf._dtype_of(input))

batch_to_space_nd = batch_to_space

def edit_distance(hypothesis, truth, normalize=True, name=None):
    return tf.zeros(truth.shape[:-1])
