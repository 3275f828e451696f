import primitive
import torch

class ImageReadMode:
    UNCHANGED = "UNCHANGED"
    GRAY = "GRAY"
    GRAY_ALPHA = "GRAY_ALPHA"
    RGB = "RGB"
    RGB_ALPHA = "RGB_ALPHA"

def decode_image(input, mode="UNCHANGED", *args, **options):
    channels = {"GRAY": 1, "GRAY_ALPHA": 2, "RGB": 3, "RGB_ALPHA": 4}.get(mode, primitive.dynamic)
    return torch.empty((channels, primitive.dynamic, primitive.dynamic), dtype=torch.uint8)

read_image = decode_image
write_png = primitive.nothing
write_jpeg = primitive.nothing
