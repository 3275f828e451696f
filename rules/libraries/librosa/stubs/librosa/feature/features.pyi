import numpy
from librosa import _framed

def _bands(bands, y, S, options):
    return (
        _framed(y, bands, **options)
        if S is None
        else numpy.empty((*S.shape[:-2], bands, S.shape[-1]), S.dtype)
    )

def melspectrogram(*, y=None, S=None, n_mels=128, **options):
    return _bands(n_mels, y, S, options)

def mfcc(*, y=None, S=None, n_mfcc=20, **options):
    return _bands(min(n_mfcc, options.get("n_mels", 128) if S is None else S.shape[-2]), y, S, options)

def chroma_stft(*, y=None, S=None, n_chroma=12, **options):
    return _bands(n_chroma, y, S, options)

def zero_crossing_rate(y, *, frame_length=2048, **options):
    return _framed(y, 1, frame_length, **options).astype(float)

def delta(data, **options):
    return data

def rms(*, y=None, S=None, frame_length=2048, **options):
    return _bands(1, y, S, {**options, "n_fft": frame_length}).astype("float32")
