"""The classes of PyTorch's values. Most of their methods are rows in rules/libraries/torch/."""

import primitive
import torch

class Tensor:
    def __make__(*sizes_or_data, device=None):
        return torch._construct(torch.empty(()), *sizes_or_data)

    def __iter__(self):
        return self.unbind()

    def __reversed__(self):
        return self.flip(0)

    @property
    def layout(self):
        return primitive.either(torch.strided, torch.sparse_coo)

    @property
    def grad(self):
        return primitive.either(None, torch.empty_like(self))

    @property
    def grad_fn(self):
        return primitive.unknown("data", "the graph that autograd recorded")

    def resize(self, *sizes):
        return self.reshape(*sizes)

    @property
    def nbytes(self):
        return self.numel() * self.itemsize

    def stride(self, dim=None):
        return primitive.each(primitive.some_int, self.dim()) if dim is None else primitive.some_int

    def register_hook(self, hook):
        primitive.expose(hook, "unmodelled", "what a hook on a gradient changes")
        return _Handle()

    register_post_accumulate_grad_hook = register_hook

    def as_subclass(self, cls):
        return self

    def sum_to_size(self, *size):
        return self.new_empty(*size)

    resize_ = sum_to_size

    def resize_as_(self, other):
        return self.new_empty(other.shape)

    cov = torch.cov
    corrcoef = torch.corrcoef
    diag_embed = torch.diag_embed
    diagflat = torch.diagflat
    diff = torch.diff
    hsplit = torch.hsplit
    inner = torch.inner
    istft = torch.istft
    kron = torch.kron
    msort = torch.msort
    nanquantile = torch.nanquantile
    qr = torch.qr
    quantile = torch.quantile
    rot90 = torch.rot90
    stft = torch.stft
    svd = torch.svd
    take_along_dim = torch.take_along_dim
    unique = torch.unique
    unique_consecutive = torch.unique_consecutive

class _Handle:
    remove = primitive.nothing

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
        if primitive.sort(type) == "text":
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
    __exit__ = primitive.nothing

    def __enter__(self): ...

def is_tensor(obj):
    return isinstance(obj, Tensor)

class memory_format: ...
class layout: ...

class finfo:
    def __init__(self, type=None):
        self.dtype = torch._dtype_name(torch.get_default_dtype() if type is None else type)
        self.bits = 8 * torch.empty((), dtype=type).itemsize
        self.eps = self.max = self.min = self.tiny = self.smallest_normal = self.resolution = (
            primitive.some_float
        )

class iinfo:
    def __init__(self, type):
        self.bits = 8 * type.itemsize
        self.max = self.min = primitive.some_int

def promote_types(type1, type2):
    return (torch.empty(1, dtype=type1) * torch.empty(1, dtype=type2)).dtype

def result_type(tensor, other):
    return torch.mul(tensor, other).dtype
