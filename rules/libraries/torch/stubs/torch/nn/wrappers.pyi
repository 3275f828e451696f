"""Wrappers are analysed as on one device, where the module gets the whole batch."""

import primitive
import torch
from torch.nn import Module

class _Wrapper(Module):
    def __init__(self, module, *args, **options):
        primitive.set_fields(self, training=True, module=module)

    def forward(self, *args, **kwargs):
        return self.module(*args, **kwargs)

class _Scattering(_Wrapper):
    """It moves its inputs to the module's device."""

    def __init__(self, module, *args, **options):
        super().__init__(module)

class DataParallel(_Scattering): ...

class DistributedDataParallel(_Scattering):
    register_comm_hook = primitive.nothing

    def no_sync(self):
        return torch._Mode()

class _OptimizedModule(Module):
    """What `torch.compile` makes of a module. It stands in for the attributes of that module too."""

    def __init__(self, module):
        primitive.set_fields(self, training=module.training, _orig_mod=module)

    def forward(self, *args, **kwargs):
        return self._orig_mod(*args, **kwargs)

    def __getattr__(self, name):
        return getattr(self._orig_mod, name)

    def __setattr__(self, name, value):
        setattr(self._orig_mod, name, value)

def data_parallel(module, inputs, device_ids=None, output_device=None, dim=0, module_kwargs=None):
    arguments = inputs if primitive.sort(inputs) == "tuple" else (inputs,)
    return module(*arguments, **(module_kwargs or {}))
