"""The classes of PyTorch's values. Most of their methods are rows in rules/library/torch/."""

import primitive
import torch

class Tensor:
    def __make__(*sizes_or_data, device=None):
        return torch._construct(torch.float32, *sizes_or_data)

    def __class_getitem__(cls, item):
        return cls

    def __iter__(self):
        return self.unbind()

    def __reversed__(self):
        return self.flip(0)

class Size(tuple):
    def __make__(sizes=()):
        return primitive.wrap("torch.Size", (*[int(size) for size in sizes],))

class dtype:
    def __repr__(self):
        return "torch." + torch._dtype_name(self)

    __str__ = __repr__

class _TensorType(dtype):
    @property
    def dtype(self):
        return torch._dtype_of(self)

class device:
    def __make__(type, index=None):
        if isinstance(type, str) and primitive.sort(type) == "text":
            return primitive.wrap("torch.device", type)
        return primitive.wrap("torch.device", primitive.some_text)

    @property
    def type(self):
        name = primitive.part(self, 0)
        return name.split(":")[0] if primitive.is_known(name) else name

    @property
    def index(self):
        return primitive.some_int

    def __str__(self):
        return primitive.part(self, 0)

    def __eq__(self, other):
        return primitive.some_bool

    __ne__ = __eq__
    __enter__ = __exit__ = primitive.nothing

def is_tensor(obj):
    return isinstance(obj, Tensor)
