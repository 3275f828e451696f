import torch

def matrix_norm(A, ord="fro", dim=(-2, -1), keepdim=False, *, dtype=None):
    return torch.linalg.norm(A, ord, dim, keepdim, dtype=dtype)

def vecdot(x, y, *, dim=-1):
    return torch.mean(x * y, dim)

def multi_dot(tensors):
    product = tensors[0]
    for x in tensors[1:]:
        product = product @ x
    return product
