import primitive
import torch

def register_parametrization(module, tensor_name, parametrization, *, unsafe=False):
    computed = parametrization(getattr(module, tensor_name))
    if unsafe:
        setattr(module, tensor_name, computed)
    return module

def remove_parametrizations(module, tensor_name, leave_parametrized=True):
    return module

def is_parametrized(module, tensor_name=None):
    return primitive.some_bool

def cached():
    return torch.no_grad()
