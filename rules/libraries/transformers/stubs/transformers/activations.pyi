import primitive
from torch import nn

class _Activations:
    def __getitem__(self, name):
        return nn.GELU()

ACT2FN = primitive.wrap("transformers._Activations", None)
__version__ = primitive.some_text

def get_activation(activation_string):
    return ACT2FN[activation_string]
