"""An image is Pillow's, or a tensor whose last axes are channels, height and width."""

import primitive
import torch
from PIL import Image

def _is_pillow(img):
    return primitive.is_known(img) and isinstance(img, Image.Image)

def _unchanged(img, *args, **options):
    return img

def _pair(size):
    sizes = primitive.per_axis(size, 2)
    return sizes[0], sizes[-1]

def _sized(img, height, width):
    return img._sized(height, width) if _is_pillow(img) else img.new_empty((*img.shape[:-2], height, width))

def get_size(img):
    return [img.height, img.width] if _is_pillow(img) else [img.shape[-2], img.shape[-1]]

def get_image_size(img):
    return get_size(img)[::-1]

def get_image_num_channels(img):
    return img._channels if _is_pillow(img) else 1 if img.dim() == 2 else img.shape[-3]

def get_dimensions(img):
    return [get_image_num_channels(img), *get_size(img)]

def pil_to_tensor(pic):
    if not primitive.is_known(pic):
        return torch.empty((primitive.some_int,) * 3, dtype=torch.uint8)
    if _is_pillow(pic):
        return pic._array.new_empty((pic._channels, pic.height, pic.width))
    array = torch.as_tensor(pic)
    if not primitive.is_known(array.dim()):
        return array.new_empty((primitive.some_int,) * 3)
    return (array.unsqueeze(0) if array.dim() == 2 else array.permute(2, 0, 1)).contiguous()

def to_tensor(pic):
    tensor = pil_to_tensor(pic)
    return (
        tensor.float()
        if tensor.dtype == torch.uint8 or _is_pillow(pic) and tensor.dtype == torch.bool
        else tensor
    )

def to_image(inpt):
    return inpt if primitive.is_known(inpt) and isinstance(inpt, torch.Tensor) else pil_to_tensor(inpt)

def to_pil_image(pic, mode=None):
    channels, height, width = get_dimensions(to_image(pic))
    if mode is None:
        mode = (
            ("L", "LA", "RGB", "RGBA")[channels - 1] if primitive.is_known(channels) else primitive.some_text
        )
    return Image.new(mode, (width, height))

def convert_image_dtype(image, dtype=torch.float32, scale=False):
    return image if _is_pillow(image) else image.to(dtype)

to_dtype = convert_image_dtype

def normalize(tensor, mean, std, inplace=False):
    if primitive.sort(tensor) != "tensor":
        return tensor
    normalised = tensor.clone()
    normalised -= torch.as_tensor(mean, dtype=tensor.dtype).reshape(-1, 1, 1)
    normalised /= torch.as_tensor(std, dtype=tensor.dtype).reshape(-1, 1, 1)
    return normalised

def resize(img, size, interpolation=None, max_size=None, antialias=True):
    sizes = primitive.per_axis(size, 1)
    if sizes is not None and len(sizes) == 2:
        return _sized(img, sizes[0], sizes[1])
    height, width = get_size(img)
    if not primitive.is_known(height) or not primitive.is_known(width):
        return _sized(img, height * width, height * width)
    short, long = min(height, width), max(height, width)
    new_short, new_long = (short, long) if sizes is None else (sizes[0], int(sizes[0] * long / short))
    if max_size is not None and (sizes is None or new_long > max_size):
        new_short, new_long = int(max_size * new_short / new_long), max_size
    return _sized(img, new_long, new_short) if width <= height else _sized(img, new_short, new_long)

def crop(img, top, left, height, width):
    return _sized(img, height, width)

def center_crop(img, output_size):
    return _sized(img, *_pair(output_size))

def resized_crop(img, top, left, height, width, size, *args, **options):
    return resize(crop(img, top, left, height, width), size)

def five_crop(img, size):
    return (center_crop(img, size),) * 5

def ten_crop(img, size, vertical_flip=False):
    return (center_crop(img, size),) * 10

def pad(img, padding, fill=0, padding_mode="constant"):
    sides = primitive.per_axis(padding, 4)
    left, top, right, bottom = (sides * 4)[:4]
    height, width = get_size(img)
    return _sized(img, height + top + bottom, width + left + right)

def rotate(img, angle, interpolation=None, expand=False, *args, **options):
    return _sized(img, primitive.dynamic, primitive.dynamic) if expand else img

def rgb_to_grayscale(img, num_output_channels=1):
    if _is_pillow(img):
        return img.convert("L" if num_output_channels == 1 else "RGB")
    return img.new_empty((*img.shape[:-3], num_output_channels, *img.shape[-2:]))

to_grayscale = rgb_to_grayscale
