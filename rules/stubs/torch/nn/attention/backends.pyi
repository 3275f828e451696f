import torch

class SDPBackend:
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3

def sdpa_kernel(backends, set_priority=False):
    return torch.no_grad()
