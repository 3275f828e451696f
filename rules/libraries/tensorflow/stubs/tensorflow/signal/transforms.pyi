"""Transforms of real signals, and frames."""

import primitive
import tensorflow as tf

def _complex(dtype):
    return tf.complex(tf.zeros((), dtype), tf.zeros((), dtype)).dtype

def _forward(x, lengths, axes):
    shape = tf._shape_of(x)
    *outer, last = shape[-axes:] if lengths is None else lengths
    return tf.zeros((*shape[:-axes], *outer, last // 2 + 1), _complex(tf._dtype_of(x)))

def _inverse(x, lengths, axes):
    shape = tf._shape_of(x)
    if lengths is None:
        lengths = (*shape[-axes:-1], 2 * (shape[-1] - 1))
    return tf.zeros((*shape[:-axes], *lengths), tf._dtype_of(x).real_dtype)

def rfft(input_tensor, fft_length=None, name=None):
    return _forward(input_tensor, fft_length, 1)

def rfft2d(input_tensor, fft_length=None, name=None):
    return _forward(input_tensor, fft_length, 2)

def irfft(input_tensor, fft_length=None, name=None):
    return _inverse(input_tensor, fft_length, 1)

def irfft2d(input_tensor, fft_length=None, name=None):
    return _inverse(input_tensor, fft_length, 2)

def dct(input, type=2, n=None, axis=-1, norm=None, name=None):
    shape = tf._shape_of(input)
    return tf.zeros(shape if n is None else (*shape[:-1], n), tf._dtype_of(input))

idct = dct

def frame(signal, frame_length, frame_step, pad_end=False, pad_value=0, axis=-1, name=None):
    shape = tf._shape_of(signal)
    length, step, size = int(frame_length), int(frame_step), shape[axis]
    frames = (
        (size + step - 1) // step if pad_end else primitive.arithmetic("max", 0, (size - length) // step + 1)
    )
    after = () if axis == -1 else shape[axis + 1 :]
    return tf.zeros((*shape[:axis], frames, length, *after), tf._dtype_of(signal))

def overlap_and_add(signal, frame_step, name=None):
    *outer, frames, length = tf._shape_of(signal)
    return tf.zeros((*outer, (frames - 1) * frame_step + length), tf._dtype_of(signal))

def _enclosing_power(n):
    for bits in (4, 8, 12, 16):
        if n <= 1 << bits:
            for power in (1 << bits - 3, 1 << bits - 2, 1 << bits - 1, 1 << bits):
                if n <= power:
                    return power
    return primitive.some_int

def stft(signals, frame_length, frame_step, fft_length=None, window_fn=None, pad_end=False, name=None):
    if fft_length is None:
        length = int(frame_length)
        fft_length = _enclosing_power(length) if primitive.is_known(length) else length
    return rfft(frame(signals, frame_length, frame_step, pad_end), (fft_length,))

def inverse_stft(stfts, frame_length, frame_step, fft_length=None, window_fn=None, name=None):
    return overlap_and_add(irfft(stfts, (frame_length,)), frame_step)
