"""The classes of ragged and sparse tensors."""

import primitive
import tensorflow as tf
from tensorflow import _Symbol

def _partitioned(values, rows):
    return tf._ragged((rows, None, *tf._shape_of(values)[1:]), tf._dtype_of(values))

def _integers(*shape):
    return tf.zeros(shape, tf.int64)

class RaggedTensor(_Symbol):
    @staticmethod
    def from_row_splits(values, row_splits, name=None, validate=True):
        return _partitioned(values, tf._shape_of(row_splits)[0] - 1)

    @staticmethod
    def from_row_lengths(values, row_lengths, name=None, validate=True):
        return _partitioned(values, tf._shape_of(row_lengths)[0])

    @staticmethod
    def from_row_starts(values, row_starts, name=None, validate=True):
        return _partitioned(values, tf._shape_of(row_starts)[0])

    @staticmethod
    def from_row_limits(values, row_limits, name=None, validate=True):
        return _partitioned(values, tf._shape_of(row_limits)[0])

    @staticmethod
    def from_value_rowids(values, value_rowids, nrows=None, name=None, validate=True):
        if nrows is None:
            nrows = 0 if len(value_rowids) == 0 else int(value_rowids[-1]) + 1
        return _partitioned(values, nrows)

    @staticmethod
    def from_uniform_row_length(values, uniform_row_length, nrows=None, validate=True, name=None):
        total, *rest = tf._shape_of(values)
        return tf._ragged((total // uniform_row_length, uniform_row_length, *rest), tf._dtype_of(values))

    @staticmethod
    def from_nested_row_splits(flat_values, nested_row_splits, name=None, validate=True):
        result = tf._as_values(flat_values)
        for splits in reversed(nested_row_splits):
            result = RaggedTensor.from_row_splits(result, splits)
        return result

    @staticmethod
    def from_nested_row_lengths(flat_values, nested_row_lengths, name=None, validate=True):
        result = tf._as_values(flat_values)
        for lengths in reversed(nested_row_lengths):
            result = RaggedTensor.from_row_lengths(result, lengths)
        return result

    @staticmethod
    def from_nested_value_rowids(
        flat_values, nested_value_rowids, nested_nrows=None, name=None, validate=True
    ):
        result = tf._as_values(flat_values)
        for level in reversed(range(len(nested_value_rowids))):
            rows = None if nested_nrows is None else nested_nrows[level]
            result = RaggedTensor.from_value_rowids(result, nested_value_rowids[level], rows)
        return result

    @staticmethod
    def from_tensor(tensor, lengths=None, padding=None, ragged_rank=1, name=None, row_splits_dtype=None):
        shape = tf._shape_of(tensor)
        if lengths is not None or padding is not None:
            shape = (*shape[:ragged_rank], None, *shape[ragged_rank + 1 :])
        return tf._ragged(shape, tf._dtype_of(tensor))

    @staticmethod
    def from_sparse(st_input, name=None, row_splits_dtype=None):
        return tf._ragged((st_input.shape[0], None), st_input.dtype)

    @property
    def ragged_rank(self):
        return 1 if self.ndim == 2 else primitive.some_int

    @property
    def values(self):
        shape = (None, *self.shape[2:])
        return tf.zeros(shape, self.dtype) if self.ndim == 2 else tf._ragged(shape, self.dtype)

    @property
    def flat_values(self):
        if self.ndim == 2 or primitive.is_known(self.shape[2]):
            return tf.zeros((None, *self.shape[2:]), self.dtype)
        return self.values.flat_values if primitive.is_known(self.ndim) else tf.placeholder(self.dtype)

    @property
    def row_splits(self):
        return _integers(self.shape[0] + 1)

    def row_lengths(self, axis=1, name=None):
        return _integers(self.shape[0]) if axis == 1 else tf._ragged(self.shape[:axis], tf.int64)

    def row_starts(self, name=None):
        return _integers(self.shape[0])

    row_limits = row_starts

    def value_rowids(self, name=None):
        return _integers(None)

    def nrows(self, out_type=tf.int64, name=None):
        return tf.constant(self.shape[0], out_type)

    def bounding_shape(self, axis=None, name=None, out_type=tf.int64):
        sizes = tf.shape(self, out_type)
        return sizes if axis is None else tf.gather(sizes, axis)

    def with_values(self, new_values):
        return tf._ragged((*self.shape[:2], *tf._shape_of(new_values)[1:]), tf._dtype_of(new_values))

    def merge_dims(self, outer_axis, inner_axis):
        after = () if inner_axis == -1 else self.shape[inner_axis + 1 :]
        shape = (*self.shape[:outer_axis], None, *after)
        return tf.zeros(shape, self.dtype) if len(shape) == 1 else tf._ragged(shape, self.dtype)

    def to_tensor(self, default_value=None, name=None, shape=None):
        if shape is None:
            return tf.zeros(self.shape, self.dtype)
        return tf.zeros([own if size is None else size for own, size in zip(self.shape, shape)], self.dtype)

    def to_sparse(self, name=None):
        return tf._sparse(self.shape, self.dtype)

    def to_list(self):
        return tf._as_array(self).tolist()

    def numpy(self):
        return primitive.unknown("data", "whether the rows of a ragged tensor have one length")

def _as_values(x):
    return x if tf.is_tensor(x) else tf.convert_to_tensor(x)

class SparseTensor(_Symbol):
    def __make__(indices, values, dense_shape):
        return tf._sparse(dense_shape, tf._dtype_of(values))

    @property
    def indices(self):
        return _integers(None, self.ndim)

    @property
    def values(self):
        return tf.zeros((None,), self.dtype)

    @property
    def dense_shape(self):
        return tf.shape(self, tf.int64)

    def with_values(self, new_values):
        return tf._sparse(self.shape, tf._dtype_of(new_values))

    def __mul__(self, other):
        return tf._sparse(self.shape, self.dtype)

    __rmul__ = __truediv__ = __mul__
