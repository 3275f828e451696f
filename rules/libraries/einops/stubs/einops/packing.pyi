"""The functions of einops that compose the operations in rules/libraries/einops/."""

import einops
import numpy
import primitive
import torch

def einsum(*tensors_and_pattern):
    return einops._einsum(tensors_and_pattern[:-1], tensors_and_pattern[-1])

def _around_star(pattern):
    names = pattern.split()
    before = names.index("*")
    return before, len(names) - before - 1

def pack(tensors, pattern):
    before, after = _around_star(pattern)
    shapes = [_starred(x.shape, before, after) for x in tensors]
    flat = [_replace(x, before, after, (torch.Size.numel(shape),)) for x, shape in zip(tensors, shapes)]
    return einops._join(flat, before), shapes

def _starred(shape, before, after):
    if len(shape) < before + after and primitive.is_known(len(shape)):
        primitive.fail("pattern", "einops.pack: a tensor has fewer axes than the pattern names")
    return shape[before : len(shape) - after]

def _replace(x, before, after, sizes):
    shape = x.shape
    return einops._reshape(x, (*shape[:before], *sizes, *shape[len(shape) - after :]))

def unpack(tensor, packed_shapes, pattern):
    before, after = _around_star(pattern)
    lengths = [_length(shape) for shape in packed_shapes]
    parts = einops._split(tensor, lengths, before)
    return [_replace(part, before, after, shape) for part, shape in zip(parts, packed_shapes)]

def _length(shape):
    total = torch.Size.numel(shape)
    return -1 if primitive.is_known(total) and total < 0 else total

def parse_shape(x, pattern):
    names = pattern.split()
    shape = x.shape
    dots = names.index("...") if "..." in names else len(names)
    return {
        name: shape[index if index < dots else index - len(names)]
        for index, name in enumerate(names)
        if name != "_" and name != "..."
    }

def asnumpy(tensor):
    return numpy.asarray(tensor)
