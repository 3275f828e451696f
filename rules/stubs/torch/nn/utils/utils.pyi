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

def _reparametrise(module, *args, **options):
    """The weight is computed from others, but keeps its shape."""
    return module

weight_norm = _reparametrise
spectral_norm = _reparametrise
orthogonal = _reparametrise
remove_weight_norm = _reparametrise
remove_spectral_norm = _reparametrise

def skip_init(module_cls, *args, **kwargs):
    return module_cls(*args, **kwargs)

def _ntuple(n, name="parse"):
    return lambda x: primitive.per_axis(x, n) if x is not None else (None,) * n

_single = _ntuple(1)
_pair = _ntuple(2)
_triple = _ntuple(3)
_quadruple = _ntuple(4)
