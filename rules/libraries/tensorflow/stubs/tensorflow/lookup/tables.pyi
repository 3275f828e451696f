"""Lookup tables, which map each element."""

import primitive
import tensorflow as tf

class KeyValueTensorInitializer:
    def __init__(self, keys, values, key_dtype=None, value_dtype=None, name=None):
        self.value_dtype = tf._dtype_of(values) if value_dtype is None else value_dtype
        self._size = tf._shape_of(keys)[0]

class TextFileInitializer:
    def __init__(self, filename, key_dtype, key_index, value_dtype, value_index, *rest, **options):
        self.value_dtype = value_dtype
        self._size = primitive.dynamic

class StaticHashTable:
    def __init__(self, initializer, default_value, *rest, **options):
        self.value_dtype = initializer.value_dtype
        self._size = initializer._size

    def lookup(self, keys, name=None):
        if isinstance(keys, tf.SparseTensor):
            return tf._sparse(keys.shape, self.value_dtype)
        return tf.zeros_like(keys, self.value_dtype)

    __getitem__ = lookup

    def size(self, name=None):
        return tf.constant(self._size, tf.int64)

class StaticVocabularyTable(StaticHashTable):
    def __init__(self, initializer, num_oov_buckets, *rest, **options):
        self.value_dtype = tf.int64
        self._size = initializer._size + num_oov_buckets
