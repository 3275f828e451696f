"""tf.audio."""

import primitive
import tensorflow as tf

class _Wave(tuple):
    audio = property(lambda self: self[0])
    sample_rate = property(lambda self: self[1])

def decode_wav(contents, desired_channels=-1, desired_samples=-1, name=None):
    shape = [None if size == -1 else size for size in (desired_samples, desired_channels)]
    return primitive.wrap("tensorflow.audio._Wave", (tf.zeros(shape), tf.zeros((), tf.int32)))

def encode_wav(audio, sample_rate, name=None):
    return tf.zeros((), tf.string)
