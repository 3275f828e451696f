import primitive
import torch

clip_grad_value_ = primitive.nothing

def clip_grad_norm_(parameters, max_norm, *args, **options):
    first = (parameters,) if primitive.sort(parameters) == "tensor" else (*parameters,)[:1]
    return torch.empty((), dtype=first[0].dtype if first else None)

clip_grad_norm = clip_grad_norm_

def parameters_to_vector(parameters):
    return torch.cat([parameter.reshape(-1) for parameter in parameters])

vector_to_parameters = primitive.nothing

def _computed(module, name):
    """Leave a plain tensor in place of the parameter `name`, which is returned."""
    weight = getattr(module, name)
    setattr(module, name, weight.detach())
    return weight

def _magnitude(weight, dim):
    if dim is None or dim == -1:
        return torch.nn.Parameter(weight.new_empty(()))
    sizes = [size if axis == dim % weight.dim() else 1 for axis, size in enumerate(weight.shape)]
    return torch.nn.Parameter(weight.new_empty(sizes))

def _singular_vectors(module, weight, dim):
    if dim is None:
        dim = 1 if isinstance(module, torch.nn._ConvTransposeNd) else 0
    rows = weight.shape[dim]
    return torch.nn.Buffer(weight.new_empty(rows)), torch.nn.Buffer(weight.new_empty(weight.numel() // rows))

def weight_norm(module, name="weight", dim=0):
    weight = _computed(module, name)
    setattr(module, name + "_g", _magnitude(weight, dim))
    setattr(module, name + "_v", weight)
    return module

def spectral_norm(module, name="weight", n_power_iterations=1, eps=None, dim=None):
    weight = _computed(module, name)
    left, right = _singular_vectors(module, weight, dim)
    setattr(module, name + "_orig", weight)
    setattr(module, name + "_u", left)
    setattr(module, name + "_v", right)
    return module

def _restored(module, name, suffixes):
    weight = getattr(module, name)
    [delattr(module, name + suffix) for suffix in suffixes]
    setattr(module, name, torch.nn.Parameter(weight))
    return module

def remove_weight_norm(module, name="weight"):
    return _restored(module, name, ("", "_g", "_v"))

def remove_spectral_norm(module, name="weight"):
    return _restored(module, name, ("", "_orig", "_u", "_v"))

def skip_init(module_cls, *args, **kwargs):
    return module_cls(*args, **kwargs)

def _ntuple(n, name="parse"):
    return lambda x: primitive.per_axis(x, n) if x is not None else (None,) * n

_single = _ntuple(1)
_pair = _ntuple(2)
_triple = _ntuple(3)
_quadruple = _ntuple(4)
