import torch

def autocast(enabled=True, dtype=None, cache_enabled=True):
    return torch.autocast("cuda", dtype, enabled)
