from builtins import _peek

import primitive
import torch

NEAREST = 0
LANCZOS = 1
BILINEAR = 2
BICUBIC = 3
BOX = 4
HAMMING = 5
FLIP_LEFT_RIGHT = 0
FLIP_TOP_BOTTOM = 1
ROTATE_90 = 2
ROTATE_180 = 3
ROTATE_270 = 4
TRANSPOSE = 5
TRANSVERSE = 6

class Transpose:
    FLIP_LEFT_RIGHT = 0
    FLIP_TOP_BOTTOM = 1
    ROTATE_90 = 2
    ROTATE_180 = 3
    ROTATE_270 = 4
    TRANSPOSE = 5
    TRANSVERSE = 6

class Image:
    save = show = close = load = paste = putpixel = putpalette = verify = __exit__ = primitive.nothing
    format = primitive.some_text

    @property
    def size(self):
        return self.width, self.height

    @property
    def width(self):
        return self._array.shape[1]

    @property
    def height(self):
        return self._array.shape[0]

    def copy(self, *args, **options):
        return self

    __enter__ = filter = copy

    def convert(self, mode=None, *args, **options):
        return self if mode is None else new(mode, self.size)

    def resize(self, size, *args, **options):
        return self._sized(size[1], size[0])

    transform = resize

    def thumbnail(self, size, *args, **options):
        """This works in place, so the result becomes the receiver."""
        return self._sized(primitive.dynamic, primitive.dynamic)

    def crop(self, box=None):
        return (
            self if box is None else self._sized(round(box[3]) - round(box[1]), round(box[2]) - round(box[0]))
        )

    def rotate(self, angle, resample=0, expand=False, *args, **options):
        return self._sized(primitive.dynamic, primitive.dynamic) if expand else self

    def transpose(self, method):
        return self if method in (0, 1, 3) else self._sized(self.width, self.height)

    def getchannel(self, channel):
        return self.convert("L")

    def split(self):
        return primitive.each(self.convert("L"), self._channels)

class _Pixels(Image):
    """An image whose mode is known."""

    @property
    def _channels(self):
        return 1 if self._array.dim() == 2 else self._array.shape[2]

    @property
    def mode(self):
        # Other modes have as many channels, but programs mostly ask in order to convert to one of these.
        return "RGB" if self._channels == 3 else "RGBA" if self._channels == 4 else primitive.some_text

    def _sized(self, height, width):
        return torch._as_image(self._array.new_empty((height, width, *self._array.shape[2:])))

class _Opened(Image):
    """An image of which only the size may be known. As an array it may have two axes or three."""

    mode = primitive.some_text
    _channels = primitive.some_int

    @property
    def _array(self):
        return primitive.part(self, 0)

    def _sized(self, height, width):
        return _opened(height, width)

def _opened(height, width):
    return primitive.wrap("PIL.Image._Opened", torch.empty((height, width), dtype=torch.uint8))

def open(fp, mode="r", formats=None):
    header = _peek(fp, "image")
    if header is None:
        return _opened(primitive.dynamic, primitive.dynamic)
    return new(header[0], header[1:])

def new(mode, size, color=0):
    if not primitive.is_known(mode) or ";" in mode:
        return _opened(size[1], size[0])
    if mode in ("1", "L", "P", "I", "F"):
        dtype = {"1": torch.bool, "I": torch.int32, "F": torch.float32}.get(mode, torch.uint8)
        return torch._as_image(torch.empty((size[1], size[0]), dtype=dtype))
    channels = 2 if mode in ("LA", "La", "PA") else 4 if mode in ("RGBA", "RGBa", "CMYK", "RGBX") else 3
    return torch._as_image(torch.empty((size[1], size[0], channels), dtype=torch.uint8))

def fromarray(obj, mode=None):
    array = torch.as_tensor(obj)
    if mode is not None:
        return new(mode, (array.shape[1], array.shape[0]))
    if not primitive.is_known(array.dim()):
        return _opened(primitive.some_int, primitive.some_int)
    return torch._as_image(array.float() if array.dtype == torch.float64 else array)

def merge(mode, bands):
    return new(mode, bands[0].size)

def blend(im1, im2, alpha):
    return im1
