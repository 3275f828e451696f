import torch
from torch.nn.utils import _magnitude, _singular_vectors
from torch.nn.utils.parametrize import _steps

def weight_norm(module, name="weight", dim=0):
    weight = getattr(module, name)
    _steps(module, name, original0=_magnitude(weight, dim), original1=weight).append(torch.nn.Identity())
    return module

def spectral_norm(module, name="weight", n_power_iterations=1, eps=None, dim=None):
    step, weight = torch.nn.Identity(), getattr(module, name)
    if weight.dim() > 1:
        step._u, step._v = _singular_vectors(module, weight, dim)
    _steps(module, name).append(step)
    return module

def orthogonal(module, name="weight", orthogonal_map=None, *, use_trivialization=True):
    step, weight = torch.nn.Identity(), getattr(module, name)
    if use_trivialization:
        side = max(weight.shape[-2:])
        step.base = torch.nn.Buffer(weight.new_empty(*weight.shape[:-2], side, side))
    _steps(module, name).append(step)
    return module
