"""Convolutions and products whose axes are given by dimension numbers."""

import collections

import jax
import primitive

# Each lists the batch or the outputs, the features or the inputs, and then the spatial axes.
ConvDimensionNumbers = collections.namedtuple("ConvDimensionNumbers", ("lhs_spec", "rhs_spec", "out_spec"))

def conv_dimension_numbers(lhs_shape, rhs_shape, dimension_numbers):
    if dimension_numbers is None:
        return ConvDimensionNumbers(*[(*range(len(rhs_shape)),)] * 3)
    if isinstance(dimension_numbers, ConvDimensionNumbers):
        return dimension_numbers
    spatial = [letter for letter in dimension_numbers[1] if letter != "O" and letter != "I"]
    return ConvDimensionNumbers(
        *[
            (*[letters.index(letter) for letter in (*first, *spatial)],)
            for letters, first in zip(dimension_numbers, ("NC", "OI", "NC"))
        ]
    )

def conv_general_dilated(
    lhs,
    rhs,
    window_strides,
    padding,
    lhs_dilation=None,
    rhs_dilation=None,
    dimension_numbers=None,
    feature_group_count=1,
    batch_group_count=1,
    precision=None,
    preferred_element_type=None,
    **options,
):
    if batch_group_count != 1 or not primitive.is_known(dimension_numbers):
        return primitive.unknown("unmodelled", "a convolution with these arguments")
    images, filters, results = conv_dimension_numbers(lhs.shape, rhs.shape, dimension_numbers)
    x = lhs.transpose((images[0], *images[2:], images[1]))
    if lhs_dilation is not None:
        spread = [(size - 1) * step + 1 for size, step in zip(x.shape[1:], lhs_dilation)]
        x = jax._sample((x.shape[0], *spread, x.shape[-1]), x.dtype)
    weight = rhs.transpose((*filters[2:], filters[1], filters[0]))
    x = jax._channels(x, weight.shape[-2] * feature_group_count)
    y = jax._convolve(x, weight, window_strides, padding, rhs_dilation, preferred_element_type)
    return jax.numpy.moveaxis(y, (*range(len(results)),), (results[0], *results[2:], results[1]))

def conv(lhs, rhs, window_strides, padding, precision=None, preferred_element_type=None):
    return conv_general_dilated(
        lhs, rhs, window_strides, padding, preferred_element_type=preferred_element_type
    )

def _subscripts(rank, summed, batch, letters):
    """For an einsum: the letters of one operand, and those of them that it alone keeps."""
    own = [
        "abcdefgh"[batch.index(axis)]
        if axis in batch
        else "ijklmnop"[summed.index(axis)]
        if axis in summed
        else letters[axis]
        for axis in range(rank)
    ]
    return "".join(own), "".join([letter for letter in own if letter in letters])

def dot_general(lhs, rhs, dimension_numbers, precision=None, preferred_element_type=None, **options):
    if not (primitive.is_known(lhs.ndim) and primitive.is_known(rhs.ndim)):
        return primitive.unknown("partial-model", "dot_general needs the ranks of its operands")
    summed, batch = dimension_numbers
    left, first = _subscripts(lhs.ndim, summed[0], batch[0], "qrstuvwx")
    right, second = _subscripts(rhs.ndim, summed[1], batch[1], "ABCDEFGH")
    y = jax.numpy.einsum(left + "," + right + "->" + "abcdefgh"[: len(batch[0])] + first + second, lhs, rhs)
    return y if preferred_element_type is None else y.astype(preferred_element_type)
