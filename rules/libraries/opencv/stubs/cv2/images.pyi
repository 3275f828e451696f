"""OpenCV's images are arrays of (height, width, channels), and its sizes are (width, height)."""

from builtins import _gives_bool, _gives_int

import numpy
import primitive

IMREAD_UNCHANGED = -1
IMREAD_GRAYSCALE = 0
IMREAD_COLOR = 1
INTER_NEAREST = 0
INTER_LINEAR = 1
INTER_CUBIC = 2
INTER_AREA = 3
INTER_LANCZOS4 = 4
COLOR_BGR2BGRA = COLOR_RGB2RGBA = 0
COLOR_BGRA2BGR = COLOR_RGBA2RGB = 1
COLOR_BGR2RGBA = COLOR_RGB2BGRA = 2
COLOR_BGRA2RGB = COLOR_RGBA2BGR = 3
COLOR_BGR2RGB = COLOR_RGB2BGR = 4
COLOR_BGRA2RGBA = COLOR_RGBA2BGRA = 5
COLOR_BGR2GRAY = 6
COLOR_RGB2GRAY = 7
COLOR_GRAY2BGR = COLOR_GRAY2RGB = 8
COLOR_BGR2YCrCb = 36
COLOR_BGR2HSV = 40
COLOR_RGB2HSV = 41
COLOR_BGR2LAB = 44
COLOR_RGB2LAB = 45
COLOR_HSV2BGR = 54
COLOR_HSV2RGB = 55
imwrite = _gives_bool
waitKey = _gives_int

def imread(filename, flags=IMREAD_COLOR):
    if primitive.is_known(flags) and flags in (IMREAD_COLOR, IMREAD_GRAYSCALE):
        return numpy.empty((primitive.dynamic, primitive.dynamic, 3)[: 2 + flags], "uint8")
    return primitive.unknown("data", "the channels and depth of an image file")

imdecode = imread

def _resized(image, height, width):
    """An axis of one channel is dropped."""
    if not primitive.is_known(image.ndim):
        return numpy.empty((*primitive.each(primitive.some_int, None),), image.dtype)
    channels = image.shape[2:]
    return numpy.empty((height, width) if channels == (1,) else (height, width, *channels), image.dtype)

def resize(src, dsize=None, dst=None, fx=0, fy=0, interpolation=INTER_LINEAR):
    if dsize is None or (dsize[0] == 0) is True:
        return _resized(src, round(src.shape[0] * fy), round(src.shape[1] * fx))
    return _resized(src, dsize[1], dsize[0])

def cvtColor(src, code, *rest, **options):
    if not primitive.is_known(code) or not 0 <= code <= 8 and code not in (36, 40, 41, 44, 45, 54, 55):
        return primitive.unknown("unmodelled", "cv2.cvtColor with this code")
    channels = () if code in (6, 7) else (4,) if code in (0, 2, 5) else (3,)
    return numpy.empty((src.shape[0], src.shape[1], *channels), src.dtype)

def _filtered(src, *rest, **options):
    return _resized(src, src.shape[0], src.shape[1])

flip = blur = medianBlur = GaussianBlur = dilate = erode = _filtered

def warpAffine(src, M, dsize, *rest, **options):
    return _resized(src, dsize[1], dsize[0])

warpPerspective = warpAffine

def copyMakeBorder(src, top, bottom, left, right, *rest, **options):
    return _resized(src, src.shape[0] + top + bottom, src.shape[1] + left + right)

def _drawn(img, *rest, **options):
    return img

circle = line = putText = rectangle = _drawn
