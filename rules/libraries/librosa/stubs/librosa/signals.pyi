"""Time is the last axis, and a spectrogram has its bands before that."""

import numpy
import primitive

display = primitive.inert

def load(path, *, sr=22050, mono=True, dtype="float32", **options):
    rate = primitive.dynamic if sr is None else sr
    if mono:
        return numpy.empty(primitive.dynamic, dtype), rate
    return primitive.unknown("data", "the channels of a sound file"), rate

def _framed(y, bands, n_fft=2048, hop_length=512, center=True, **options):
    padded = y.shape[-1] + (2 * (n_fft // 2) if center else 0)
    return numpy.empty((*y.shape[:-1], bands, (padded - n_fft) // hop_length + 1), y.dtype)

def stft(y, *, n_fft=2048, hop_length=None, win_length=None, center=True, **options):
    return _framed(y, n_fft // 2 + 1, n_fft, hop_length or (win_length or n_fft) // 4, center) * 1j

def resample(y, *, orig_sr, target_sr, axis=-1, **options):
    y = numpy.swapaxes(y, axis, -1)
    resampled = numpy.empty((*y.shape[:-1], -(-y.shape[-1] * target_sr // orig_sr)), y.dtype)
    return numpy.swapaxes(resampled, axis, -1)

def power_to_db(S, **options):
    return numpy.abs(S)

amplitude_to_db = db_to_power = db_to_amplitude = power_to_db

def to_mono(y):
    return numpy.empty(y.shape[-1], y.dtype)
