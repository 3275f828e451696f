"""What the second version adds or changes; it shares the rest with the first."""

import primitive
import torch
from torchvision import transforms
from torchvision.transforms import _Transform

class ToImage(_Transform):
    _apply = staticmethod(transforms.functional.to_image)

class ToDtype(transforms.ConvertImageDtype): ...

class Normalize(transforms.Normalize):
    def _apply(self, img):
        return img - torch.as_tensor(self.mean, dtype=img.dtype).reshape(-1, 1, 1)

class RGB(transforms.Grayscale):
    __init__ = primitive.nothing
    num_output_channels = 3

class MixUp:
    def __init__(self, *, alpha=1.0, num_classes=None, labels_getter="default"):
        self.num_classes = num_classes

    def __call__(self, *inputs):
        images, labels = inputs[0] if len(inputs) == 1 else inputs
        return images, labels if labels.dim() == 2 else torch.empty(labels.shape[0], self.num_classes)

class CutMix(MixUp): ...
