def resample(waveform, orig_freq, new_freq, *rest, **options):
    return waveform.new_empty((*waveform.shape[:-1], -(-waveform.shape[-1] * new_freq // orig_freq)))
