"""Functions that join, split or broadcast tensors by way of other operations."""

import primitive
import torch

def _listed(tensors):
    """Some functions take either several tensors or one list of them."""
    return tensors[0] if len(tensors) == 1 and primitive.sort(tensors[0]) in ("list", "tuple") else tensors

def atleast_3d(x):
    rank = x.dim()
    return x.reshape(1, -1, 1) if rank < 2 else x.unsqueeze(-1) if rank == 2 else x

def hstack(tensors):
    parts = [torch.atleast_1d(x) for x in tensors]
    return torch.cat(parts, 0 if parts[0].dim() == 1 else 1)

def vstack(tensors):
    return torch.cat([torch.atleast_2d(x) for x in tensors])

row_stack = vstack

def dstack(tensors):
    return torch.cat([atleast_3d(x) for x in tensors], 2)

def column_stack(tensors):
    return torch.cat([x.reshape(-1, 1) if x.dim() < 2 else x for x in tensors], 1)

def hsplit(input, indices_or_sections):
    return torch.dsplit(input, indices_or_sections, axis=0 if input.dim() == 1 else 1)

def block_diag(*tensors):
    blocks = [torch.atleast_2d(x) for x in tensors]
    sample = torch.cat([block.flatten() for block in blocks])
    return sample.new_empty(sum(block.shape[0] for block in blocks), sum(block.shape[1] for block in blocks))

def meshgrid(*tensors, indexing=None):
    vectors = _listed(tensors)
    sizes = [torch.numel(x) for x in vectors]
    if indexing == "xy" and len(sizes) > 1:
        sizes = [sizes[1], sizes[0], *sizes[2:]]
    return (*[torch.Tensor.new_empty(x, sizes) for x in vectors],)

def cartesian_prod(*tensors):
    if len(tensors) == 1:
        return tensors[0]
    return torch.stack(meshgrid(tensors), -1).flatten(0, -2)

def combinations(input, r=2, with_replacement=False):
    total = 1
    for taken in range(r):
        total = total * (len(input) + (taken if with_replacement else -taken)) // (taken + 1)
    return input.new_empty(total, r)

def broadcast_tensors(*tensors):
    whole = tensors[0]
    for x in tensors[1:]:
        whole = torch._broadcast(whole, x)
    return (*[torch._broadcast(x, whole) for x in tensors],)

def broadcast_shapes(*shapes):
    whole = torch.empty(())
    for shape in shapes:
        whole = whole + torch.empty(shape)
    return whole.shape

def kron(input, other):
    rank = max(input.dim(), other.dim())
    left, right = torch.atleast_1d(input, rank=rank), torch.atleast_1d(other, rank=rank)
    return (left.flatten()[:1] * right.flatten()[:1]).new_empty(
        [a * b for a, b in zip(left.shape, right.shape)]
    )

def inner(input, other):
    if input.dim() == 0 or other.dim() == 0:
        return input * other
    return torch.tensordot(input, other, ([-1], [-1]))

def rot90(input, k=1, dims=(0, 1)):
    return input.transpose(dims[0], dims[1]).contiguous() if k % 2 else input.flip(dims)

def diag_embed(input, offset=0, dim1=-2, dim2=-1):
    return torch._diag_embed(input, offset).movedim((-2, -1), (dim1, dim2)).contiguous()

def diagflat(input, offset=0):
    return torch._diag_embed(input.flatten(), offset)

def take_along_dim(input, indices, dim=None, *, axis=None):
    dim = torch._dim(dim, axis)
    if dim is None:
        return torch.take(input, indices.flatten())
    return torch._take_along(input, indices, dim)

def unravel_index(indices, shape):
    return primitive.each(indices.long(), len(torch.empty(shape).shape))

def sparse_coo_tensor(indices, values, size=None, *, dtype=None, **options):
    if size is None:
        size = primitive.each(primitive.dynamic, len(indices))
    return torch.as_tensor(values, dtype).new_empty(size)

def vander(x, N=None, increasing=False):
    return x.cumprod(0).new_empty(len(x), len(x) if N is None else N)
