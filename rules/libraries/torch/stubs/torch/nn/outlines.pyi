"""Bases for the pretrained models of other libraries, whose layers are not modelled one by one."""

import primitive
import torch
from torch.nn import Module, _Layer, functional

class _Unlisted(_Layer):
    """Any number of weights of any shape. They keep the dtype of their model."""

    def __init__(self):
        layer = _Layer()
        primitive.set_fields(layer, weight=torch._any_weight)
        primitive.set_fields(self, _items=primitive.each(layer, primitive.dynamic), _names=None, _layer=layer)

class _Outline(Module):
    """A program that reaches for a layer that is not here may change it, so then no input is checked."""

    _is_opened = False
    _ends = ()

    def __init__(self, **fields):
        primitive.set_fields(self, training=True, **fields, **{"?": _Unlisted()})

    @property
    def _dtype(self):
        return getattr(self, "?")._layer.weight.dtype

    def __getattr__(self, name):
        if name.startswith("_") or name == "module":
            raise AttributeError
        primitive.set_fields(self, _is_opened=True)
        return primitive.unknown("unmodelled", "the layers inside a pretrained model")

    def __setattr__(self, name, value):
        if primitive.sort(value) == "object" and name not in self._ends:
            primitive.set_fields(self, _is_opened=True)
        primitive.set_plainly(self, name, value)

    def children(self):
        return self.layers

    named_children = children

    def _images(self, x, channels):
        """A tensor with the batch, height and width of the images x, which have to fit the first layer."""
        if self._is_opened:
            return torch._image_batch(x)
        return functional.conv2d(torch._image_batch(x), torch.empty((1, channels, 1, 1), dtype=self._dtype))
