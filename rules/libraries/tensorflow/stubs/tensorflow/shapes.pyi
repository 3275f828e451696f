"""Static shapes. A TensorShape wraps the tuple of its sizes, whose length is unknown if the rank is."""

import primitive
import tensorflow as tf

class TensorShape:
    __iter__ = primitive.items
    __len__ = primitive.length

    def __make__(dims):
        if dims is None:
            dims = primitive.each(primitive.some_int, primitive.some_int)
        elif primitive.sort(dims) == "int":
            dims = (dims,)
        return primitive.wrap("tensorflow.TensorShape", primitive.items(tf._shape_of(tf.zeros((*dims,)))))

    def __getitem__(self, index):
        found = primitive.item(self, index)
        return primitive.wrap("tensorflow.TensorShape", found) if primitive.sort(index) == "slice" else found

    def __add__(self, other):
        return TensorShape((*self, *TensorShape(other)))

    def __radd__(self, other):
        return TensorShape((*other, *self))

    concatenate = __add__

    def __eq__(self, other):
        if primitive.sort(other) not in ("tuple", "list", "wrapped", "opaque"):
            return False
        return (*self,) == (*TensorShape(other),)

    def __ne__(self, other):
        return not self == other

    def as_list(self):
        return [*self]

    @property
    def rank(self):
        return len(self) if primitive.is_known(len(self)) else primitive.some_int

    ndims = rank
    dims = property(as_list)

    def num_elements(self):
        return int(tf.size(tf.zeros(self)))

    def is_fully_defined(self):
        return True if primitive.is_known(self.num_elements()) else primitive.some_bool

    def is_compatible_with(self, other):
        return True if self == other else primitive.some_bool

    def with_rank(self, rank):
        return (
            self if primitive.is_known(len(self)) else TensorShape(primitive.each(primitive.some_int, rank))
        )

    def with_rank_at_least(self, rank):
        return self

    with_rank_at_most = with_rank_at_least

    def merge_with(self, other):
        return tf.ensure_shape(tf.zeros(self), other).shape

    def assert_has_rank(self, other): ...

    assert_is_compatible_with = assert_same_rank = assert_has_rank

    def assert_is_fully_defined(self): ...
