"""Sharding is analysed as on one device. Under a policy for precision, dtypes are unknown."""

import primitive
import torch
from torch.nn import _Wrapper

def _under(policy, module):
    if policy is not None:
        torch.nn._cast(module, torch.empty((), dtype=primitive.some_text).dtype)
    return module

class FullyShardedDataParallel(_Wrapper):
    def __init__(self, module, *rest, mixed_precision=None, **options):
        super().__init__(_under(mixed_precision, module))

    def __getattr__(self, name):
        return getattr(self.module, name)

def fully_shard(module, *, mp_policy=None, **options):
    return _under(mp_policy, module)
