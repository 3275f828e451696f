import primitive
import torch
from torch.nn import _Layer
from torchvision.transforms import functional

class InterpolationMode:
    NEAREST = "nearest"
    NEAREST_EXACT = "nearest-exact"
    BILINEAR = "bilinear"
    BICUBIC = "bicubic"
    BOX = "box"
    HAMMING = "hamming"
    LANCZOS = "lanczos"

class _Transform(_Layer):
    """Of several inputs, the first is transformed, and so is any other image of Pillow's."""

    def forward(self, img, *others):
        if not others:
            return self._transform(img)
        return self._transform(img), *[
            self._transform(other) if functional._is_pillow(other) else other for other in others
        ]

    def _transform(self, img):
        sort = primitive.sort(img)
        if sort == "tuple" or sort == "list":
            return self.forward(*img)
        if sort == "dict":
            names = [
                name for name in img if primitive.sort(img[name]) not in ("int", "float", "text", "none")
            ]
            return {**img, **dict(zip(names, self.forward(*[img[name] for name in names], None)))}
        return self._apply(img)

    def _apply(self, img):
        return img

class Compose:
    def __init__(self, transforms):
        self.transforms = transforms

    def __call__(self, *inputs):
        several = len(inputs) > 1
        sample = inputs if several else inputs[0]
        for transform in self.transforms:
            sample = transform(*sample) if several else transform(sample)
        return sample

class RandomOrder(Compose): ...

class RandomApply(Compose):
    def __init__(self, transforms, p=0.5):
        self.transforms = transforms

    def __call__(self, *inputs):
        return primitive.either(super().__call__(*inputs), inputs if len(inputs) > 1 else inputs[0])

class RandomChoice(RandomApply):
    def __call__(self, *inputs):
        return self.transforms[primitive.dynamic](*inputs)

class Lambda:
    def __init__(self, lambd, *types):
        self.lambd = lambd

    def __call__(self, img):
        return self.lambd(img)

class ToTensor(_Transform):
    _apply = staticmethod(functional.to_tensor)

class PILToTensor(_Transform):
    _apply = staticmethod(functional.pil_to_tensor)

class ToPILImage(_Transform):
    def __init__(self, mode=None):
        self.mode = mode

    def _apply(self, img):
        return functional.to_pil_image(img, self.mode)

class ConvertImageDtype(_Transform):
    def __init__(self, dtype=torch.float32, scale=False):
        self.dtype = dtype

    def _apply(self, img):
        return functional.convert_image_dtype(img, self.dtype)

class Normalize(_Transform):
    def __init__(self, mean, std, inplace=False):
        primitive.set_fields(self, mean=mean, std=std)

    def _apply(self, img):
        return functional.normalize(img, self.mean, self.std)

class Resize(_Transform):
    def __init__(self, size, interpolation=None, max_size=None, antialias=True):
        primitive.set_fields(self, size=size, max_size=max_size)

    def _apply(self, img):
        return functional.resize(img, self.size, None, self.max_size)

class CenterCrop(_Transform):
    def __init__(self, size, *args, **options):
        self.size = functional._pair(size)

    def _apply(self, img):
        return functional.center_crop(img, self.size)

class RandomCrop(CenterCrop):
    @staticmethod
    def get_params(img, output_size):
        return primitive.dynamic, primitive.dynamic, *output_size

class RandomResizedCrop(CenterCrop):
    @staticmethod
    def get_params(img, scale, ratio):
        return (primitive.dynamic,) * 4

class FiveCrop(CenterCrop):
    def _apply(self, img):
        return functional.five_crop(img, self.size)

class TenCrop(CenterCrop):
    def _apply(self, img):
        return functional.ten_crop(img, self.size)

class Pad(_Transform):
    def __init__(self, padding, fill=0, padding_mode="constant"):
        self.padding = padding

    def _apply(self, img):
        return functional.pad(img, self.padding)

class RandomRotation(_Transform):
    def __init__(self, degrees, interpolation=None, expand=False, center=None, fill=0):
        self.expand = expand

    def _apply(self, img):
        return functional.rotate(img, 0, None, self.expand)

class Grayscale(_Transform):
    def __init__(self, num_output_channels=1):
        self.num_output_channels = num_output_channels

    def _apply(self, img):
        return functional.rgb_to_grayscale(img, self.num_output_channels)
