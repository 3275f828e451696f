import torch

def matrix_norm(A, ord="fro", dim=(-2, -1), keepdim=False, *, dtype=None, axis=None, keepdims=False):
    return torch.linalg.norm(A, ord, torch._dim(dim, axis), keepdim or keepdims, dtype=dtype)

def vecdot(x, y, *, dim=-1, axis=None):
    return torch.mean(x * y, torch._dim(dim, axis))

def multi_dot(tensors):
    product = tensors[0]
    for x in tensors[1:]:
        product = product @ x
    return product
