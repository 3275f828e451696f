"""A parametrised weight is worked out once and kept as a plain tensor; its sources are the state."""

import primitive
import torch
from torch.nn.utils import _computed

class ParametrizationList(torch.nn.Module):
    def __init__(self):
        primitive.set_fields(self, training=True, _length=0)

    def append(self, step):
        setattr(self, str(self._length), step)
        self._length += 1

    def __getitem__(self, index):
        return getattr(self, str(index % self._length))

    def __len__(self):
        return self._length

def _steps(module, name, **originals):
    """The parametrisations of `name`. A new list holds `originals`, by default the weight as it was."""
    if not hasattr(module, "parametrizations"):
        module.parametrizations = torch.nn.ModuleDict()
    if name not in module.parametrizations:
        steps = module.parametrizations[name] = ParametrizationList()
        weight = _computed(module, name)
        [setattr(steps, key, tensor) for key, tensor in (originals or {"original": weight}).items()]
    return module.parametrizations[name]

def register_parametrization(module, tensor_name, parametrization, *, unsafe=False):
    computed = parametrization(getattr(module, tensor_name))
    _steps(module, tensor_name).append(parametrization)
    if unsafe:
        setattr(module, tensor_name, computed.detach())
    return module

def remove_parametrizations(module, tensor_name, leave_parametrized=True):
    weight = getattr(module, tensor_name)
    del module.parametrizations[tensor_name]
    delattr(module, tensor_name)
    setattr(module, tensor_name, torch.nn.Parameter(weight))
    return module

def is_parametrized(module, tensor_name=None):
    names = getattr(module, "parametrizations", ())
    return len(names) > 0 if tensor_name is None else tensor_name in names

def cached():
    return torch._Mode()
