"""Decoding images and records. What a file holds varies at run time."""

import primitive
import tensorflow as tf

def decode_png(contents, channels=0, dtype=tf.uint8, name=None):
    return tf.zeros((None, None, channels or None), dtype)

def decode_jpeg(contents, channels=0, *rest, **options):
    return decode_png(contents, channels)

decode_bmp = decode_jpeg

def decode_and_crop_jpeg(contents, crop_window, channels=0, *rest, **options):
    return tf.zeros((crop_window[2], crop_window[3], channels or None), tf.uint8)

def extract_jpeg_shape(contents, output_type=tf.int32, name=None):
    return tf.zeros((3,), output_type)

def is_jpeg(contents, name=None):
    return tf.zeros((), tf.bool)

def decode_gif(contents, name=None):
    return tf.zeros((None, None, None, 3), tf.uint8)

def decode_image(contents, channels=None, dtype=tf.uint8, name=None, expand_animations=True):
    # The file is taken not to be an animation.
    return decode_png(contents, channels, dtype)

def _column(records, default):
    dtype = default if primitive.sort(default) == "dtype" else tf._dtype_of(default)
    return tf.zeros_like(records, dtype)

def decode_csv(records, record_defaults, *rest, **options):
    return [_column(records, default) for default in record_defaults]

class FixedLenFeature:
    def __init__(self, shape, dtype, default_value=None):
        self.shape = shape
        self.dtype = dtype

    def _parsed(self, batch):
        return tf.zeros((*batch, *tf.TensorShape(self.shape)), self.dtype)

class FixedLenSequenceFeature(FixedLenFeature):
    def __init__(self, shape, dtype, allow_missing=False, default_value=None):
        super().__init__(shape, dtype)

    def _parsed(self, batch):
        return super()._parsed((*batch, None))

class VarLenFeature:
    def __init__(self, dtype):
        self.dtype = dtype

    def _parsed(self, batch):
        return tf._sparse((*batch, None), self.dtype)

class RaggedFeature:
    def __init__(self, dtype, value_key=None, partitions=(), *rest, **options):
        self.dtype = dtype
        self.partitions = partitions

    def _parsed(self, batch):
        shape = (*batch, *primitive.each(None, len(self.partitions) + 1))
        return tf.zeros(shape, self.dtype) if len(shape) == 1 else tf._ragged(shape, self.dtype)

def _parse(features, batch):
    return {key: feature._parsed(batch) for key, feature in (features or {}).items()}

def parse_single_example(serialized, features, *rest, **options):
    return _parse(features, ())

def parse_example(serialized, features, *rest, **options):
    return _parse(features, tf._shape_of(serialized))

def parse_single_sequence_example(
    serialized, context_features=None, sequence_features=None, *rest, **options
):
    steps = {
        key: feature._parsed(() if isinstance(feature, FixedLenSequenceFeature) else (None,))
        for key, feature in (sequence_features or {}).items()
    }
    return _parse(context_features, ()), steps

class TFRecordWriter:
    def __init__(self, path, options=None): ...
    def __enter__(self):
        return self

    __exit__ = write = flush = close = primitive.nothing
