"""Activations and dropout. Settings that no shape depends on are kept only where programs read them."""

import primitive
import torch
from torch.nn import _Layer, _weight, functional

class _Activation(_Layer):
    inplace = primitive.some_bool

class ReLU(_Activation):
    forward = staticmethod(functional.relu)

class Sigmoid(_Activation):
    forward = staticmethod(torch.sigmoid)

class Tanh(_Activation):
    forward = staticmethod(torch.tanh)

class LeakyReLU(_Activation):
    negative_slope = primitive.some_float
    forward = staticmethod(functional.leaky_relu)

class ReLU6(_Activation):
    forward = staticmethod(functional.relu6)

class ELU(_Activation):
    forward = staticmethod(functional.elu)

class SELU(_Activation):
    forward = staticmethod(functional.selu)

class CELU(_Activation):
    forward = staticmethod(functional.celu)

class GELU(_Activation):
    forward = staticmethod(functional.gelu)

class SiLU(_Activation):
    forward = staticmethod(functional.silu)

class Mish(_Activation):
    forward = staticmethod(functional.mish)

class Hardtanh(_Activation):
    forward = staticmethod(functional.hardtanh)

class Hardsigmoid(_Activation):
    forward = staticmethod(functional.hardsigmoid)

class Hardswish(_Activation):
    forward = staticmethod(functional.hardswish)

class Hardshrink(_Activation):
    forward = staticmethod(functional.hardshrink)

class Softshrink(_Activation):
    forward = staticmethod(functional.softshrink)

class Tanhshrink(_Activation):
    forward = staticmethod(functional.tanhshrink)

class Softplus(_Activation):
    forward = staticmethod(functional.softplus)

class Softsign(_Activation):
    forward = staticmethod(functional.softsign)

class LogSigmoid(_Activation):
    forward = staticmethod(functional.logsigmoid)

class RReLU(_Activation):
    forward = staticmethod(functional.rrelu)

class Threshold(_Activation):
    forward = staticmethod(functional.relu)

class PReLU(_Layer):
    def __init__(self, num_parameters=1, init=0.25, device=None, dtype=None):
        primitive.set_fields(self, num_parameters=num_parameters, weight=_weight(num_parameters, dtype=dtype))

    def forward(self, input):
        return functional.prelu(input, self.weight)

class GLU(_Layer):
    def __init__(self, dim=-1):
        self.dim = dim

    def forward(self, input):
        return functional.glu(input, self.dim)

class _AlongAxis(_Layer):
    def __init__(self, dim=None):
        self.dim = dim

    def forward(self, input):
        return functional.softmax(input, self.dim)

class Softmax(_AlongAxis): ...
class Softmin(_AlongAxis): ...

class LogSoftmax(_AlongAxis):
    def forward(self, input):
        return functional.log_softmax(input, self.dim)

class Softmax2d(_Layer):
    def forward(self, input):
        return functional.softmax(input, -3)

class _DropoutNd(_Layer):
    inplace = primitive.some_bool
    forward = staticmethod(functional.dropout)

    def __init__(self, p=0.5, inplace=False):
        self.p = p

class Dropout(_DropoutNd):
    def forward(self, input):
        return functional.dropout(input, self.p)

class Dropout1d(_DropoutNd): ...
class Dropout2d(_DropoutNd): ...
class Dropout3d(_DropoutNd): ...
class AlphaDropout(_DropoutNd): ...
class FeatureAlphaDropout(_DropoutNd): ...
