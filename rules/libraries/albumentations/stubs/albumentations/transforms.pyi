"""An image or mask is an array of (height, width), perhaps with channels last."""

from builtins import _surely

import numpy
import primitive
import torch

def _sized(array, height, width):
    return numpy.empty((height, width, *array.shape[2:]), array.dtype)

class _Transform:
    p = 1

    def __init__(self, *rest, **options): ...
    def _apply(self, array, is_mask):
        return array

    def _targets(self, data):
        changed = {
            name: self._apply(data[name], name == "mask") for name in ("image", "mask") if name in data
        }
        return {**data, **changed}

    def __call__(self, **data):
        return self._targets(data) if _surely(self.p == 1) else primitive.either(data, self._targets(data))

class Compose(_Transform):
    def __init__(
        self, transforms, bbox_params=None, keypoint_params=None, additional_targets=None, p=1, **options
    ):
        primitive.set_fields(self, transforms=transforms, p=p)

    def _targets(self, data):
        # Boxes may be dropped, and further targets are changed in ways that are not followed.
        data = {
            name: value
            if name in ("image", "mask")
            else primitive.unknown("unmodelled", "this target of a transform")
            for name, value in data.items()
        }
        for transform in self.transforms:
            data = transform(**data)
        return data

class OneOf(_Transform):
    def __init__(self, transforms, p=0.5):
        primitive.set_fields(self, transforms=transforms, p=p)

    def _targets(self, data):
        return self.transforms[primitive.dynamic]._targets(data)

class Resize(_Transform):
    def __init__(self, height, width, *rest, p=1, **options):
        primitive.set_fields(self, size=(height, width), p=p)

    def _apply(self, array, is_mask):
        return _sized(array, *self.size)

class RandomResizedCrop(Resize):
    def __init__(self, size=None, width=None, *rest, height=None, p=1, **options):
        given = (height or size, width) if primitive.sort(width) == "int" else size
        primitive.set_fields(self, size=given, p=p)

class _Reshaping(Resize):
    __init__ = primitive.nothing
    size = (primitive.dynamic, primitive.dynamic)

class Rotate(_Reshaping):
    def __init__(self, *rest, **options):
        self._keeps_size = not (options.get("crop_border") or options.get("fit_output")) and options.get(
            "keep_size", True
        )

    def _apply(self, array, is_mask):
        return array if self._keeps_size else super()._apply(array, is_mask)

class Transpose(_Transform):
    def _apply(self, array, is_mask):
        height, width = array.shape[:2]
        return array if _surely(height == width) else _sized(array, primitive.dynamic, primitive.dynamic)

class Normalize(_Transform):
    def _apply(self, array, is_mask):
        return array if is_mask else array.astype("float32")

ToFloat = Normalize

class ToTensorV2(_Transform):
    def __init__(self, transpose_mask=False, **options):
        self.transpose_mask = transpose_mask

    def _apply(self, array, is_mask):
        tensor = torch.from_numpy(array)
        if tensor.dim() == 2:
            return tensor if is_mask else tensor[None]
        return tensor if is_mask and not self.transpose_mask else tensor.permute(2, 0, 1)
