"""Functions that take functions."""

import primitive
import torch

def _one_of_batch(x, dim):
    if dim is None:
        return x
    if primitive.sort(x) in ("tuple", "list"):
        return (*[_one_of_batch(item, dim) for item in x],)
    if primitive.sort(x) == "dict":
        return {key: _one_of_batch(item, dim) for key, item in x.items()}
    return torch.select(x, dim, 0)

def _batch_size(inputs, dims):
    for x, dim in zip(inputs, dims):
        if dim is not None and primitive.sort(x) == "tensor":
            return x.size(dim)
    return primitive.some_int

def _batched(y, size, dim):
    if primitive.sort(y) in ("tuple", "list"):
        dims = dim if isinstance(dim, tuple) else primitive.each(dim, len(y))
        return (*[_batched(item, size, own) for item, own in zip(y, dims)],)
    if primitive.sort(y) == "dict":
        return {key: _batched(item, size, dim) for key, item in y.items()}
    return y if dim is None else torch.unsqueeze(y, dim).repeat_interleave(size, dim)

def vmap(func, in_dims=0, out_dims=0, randomness="error", *, chunk_size=None):
    def mapped(*inputs, **options):
        dims = in_dims if isinstance(in_dims, tuple) else primitive.each(in_dims, len(inputs))
        output = func(*[_one_of_batch(x, dim) for x, dim in zip(inputs, dims)], **options)
        return _batched(output, _batch_size(inputs, dims), out_dims)

    return mapped

def cond(pred, true_fn, false_fn, operands=()):
    return true_fn(*operands) if pred else false_fn(*operands)
