"""Time is the last axis, and a spectrogram has its bands before that."""

import primitive
import torch
from torch.nn import _Layer
from torchaudio import functional

class _Transform(_Layer):
    def __init__(self, **fields):
        primitive.set_fields(self, _items=primitive.each(None, primitive.dynamic), _names=None, **fields)

class Spectrogram(_Transform):
    def __init__(
        self,
        n_fft=400,
        win_length=None,
        hop_length=None,
        pad=0,
        window_fn=None,
        power=2.0,
        *,
        center=True,
        onesided=True,
        **options,
    ):
        hop = hop_length or (win_length or n_fft) // 2
        bands = n_fft if onesided is False else n_fft // 2 + 1
        super().__init__(n_fft=n_fft, hop_length=hop, pad=pad, power=power, center=center, _bands=bands)

    def forward(self, waveform):
        padded = waveform.shape[-1] + 2 * self.pad + (2 * (self.n_fft // 2) if self.center else 0)
        bands = waveform.new_empty(
            (*waveform.shape[:-1], self._bands, (padded - self.n_fft) // self.hop_length + 1)
        )
        return torch.complex(bands, bands) if self.power is None else bands

class MelSpectrogram(Spectrogram):
    def __init__(
        self,
        sample_rate=16000,
        n_fft=400,
        win_length=None,
        hop_length=None,
        f_min=0,
        f_max=None,
        pad=0,
        n_mels=128,
        *,
        center=True,
        **options,
    ):
        super().__init__(n_fft, win_length, hop_length, pad, center=center)
        self._bands = self.n_mels = n_mels

class MFCC(MelSpectrogram):
    def __init__(self, sample_rate=16000, n_mfcc=40, *rest, melkwargs=None, **options):
        super().__init__(**(melkwargs or {}))
        self._bands = n_mfcc

class Resample(_Transform):
    def __init__(self, orig_freq=16000, new_freq=16000, *rest, **options):
        super().__init__(orig_freq=orig_freq, new_freq=new_freq)

    def forward(self, waveform):
        return functional.resample(waveform, self.orig_freq, self.new_freq)

class AmplitudeToDB(_Layer):
    def forward(self, x, mask_value=None):
        return x

FrequencyMasking = TimeMasking = Vol = Fade = ComputeDeltas = AmplitudeToDB
