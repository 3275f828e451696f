"""The functions of torch.nn.functional that compose the operations in rules/libraries/torch/."""

import primitive
import torch

cosine_similarity = torch.cosine_similarity
pairwise_distance = torch.pairwise_distance

def unfold(input, kernel_size, dilation=1, padding=0, stride=1):
    places = torch.nn.functional._patches(input, kernel_size, dilation, padding, stride).flatten(-2)
    return places.repeat_interleave(torch.Size.numel(primitive.per_axis(kernel_size, 2)), -2)

def fold(input, output_size, kernel_size, dilation=1, padding=0, stride=1):
    sizes = primitive.per_axis(output_size, 2)
    image = torch.empty(1, sizes[0], sizes[1])
    places = torch.nn.functional._patches(image, kernel_size, dilation, padding, stride).flatten(-2)
    area = torch.Size.numel(primitive.per_axis(kernel_size, 2))
    return torch.nn.functional._fold(input, places, area, sizes[0], sizes[1])

def _unpool(input, total, kernel_size, stride, padding, output_size):
    if output_size is None:
        windows, paddings = primitive.per_axis(kernel_size, total), primitive.per_axis(padding, total)
        strides = windows if stride is None else primitive.per_axis(stride, total)
        output_size = [
            (input.shape[i - total] - 1) * strides[i] + windows[i] - 2 * paddings[i] for i in range(total)
        ]
    return input.new_empty(*input.shape[:-total], *output_size[-total:])

def max_unpool1d(input, indices, kernel_size, stride=None, padding=0, output_size=None):
    return _unpool(input, 1, kernel_size, stride, padding, output_size)

def max_unpool2d(input, indices, kernel_size, stride=None, padding=0, output_size=None):
    return _unpool(input, 2, kernel_size, stride, padding, output_size)

def max_unpool3d(input, indices, kernel_size, stride=None, padding=0, output_size=None):
    return _unpool(input, 3, kernel_size, stride, padding, output_size)

def _fractions(input, total, output_size, output_ratio):
    if output_size is not None:
        return output_size
    ratios = primitive.per_axis(output_ratio, total)
    return [int(input.shape[i - total] * ratios[i]) for i in range(total)]

def fractional_max_pool2d(
    input, kernel_size, output_size=None, output_ratio=None, return_indices=False, **options
):
    sizes = _fractions(input, 2, output_size, output_ratio)
    return torch.nn.functional.adaptive_max_pool2d(input, sizes, return_indices)

def fractional_max_pool3d(
    input, kernel_size, output_size=None, output_ratio=None, return_indices=False, **options
):
    sizes = _fractions(input, 3, output_size, output_ratio)
    return torch.nn.functional.adaptive_max_pool3d(input, sizes, return_indices)

def triplet_margin_with_distance_loss(
    anchor, positive, negative, *, distance_function=None, margin=1.0, swap=False, reduction="mean"
):
    distance = pairwise_distance if distance_function is None else distance_function
    each = distance(anchor, positive) + distance(anchor, negative)
    return each if reduction == "none" else each.mean()
