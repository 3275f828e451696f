"""Initialisers fill a tensor in place, and return it."""

import primitive

def _fill(tensor, *args, **options):
    return tensor

uniform_ = _fill
uniform = _fill
normal_ = _fill
normal = _fill
constant_ = _fill
constant = _fill
eye_ = _fill
eye = _fill
dirac_ = _fill
dirac = _fill
xavier_uniform_ = _fill
xavier_uniform = _fill
xavier_normal_ = _fill
xavier_normal = _fill
kaiming_uniform_ = _fill
kaiming_uniform = _fill
kaiming_normal_ = _fill
kaiming_normal = _fill
orthogonal_ = _fill
orthogonal = _fill
sparse_ = _fill
sparse = _fill
ones_ = _fill
zeros_ = _fill
trunc_normal_ = _fill

def calculate_gain(nonlinearity, param=None):
    return primitive.some_float

def _calculate_fan_in_and_fan_out(tensor):
    return tensor.numel() // tensor.shape[0], tensor.numel() // tensor.shape[1]

def _calculate_correct_fan(tensor, mode):
    return _calculate_fan_in_and_fan_out(tensor)[0 if mode == "fan_in" else 1]
