import primitive
import torch

save_image = primitive.nothing

def make_grid(tensor, nrow=8, padding=2, *args, **options):
    images = torch.stack(tensor) if primitive.sort(tensor) == "list" else tensor
    if not primitive.is_known(images.dim()):
        return torch.empty((primitive.some_int,) * 3, dtype=images.dtype)
    total, channels, height, width = (1, 1, *images.shape)[-4:]
    if primitive.is_known(channels) and channels == 1:
        channels = 3
    if primitive.is_known(total) and total == 1:
        return images.new_empty((channels, height, width))
    columns = min(nrow, total)
    rows = (total + columns - 1) // columns
    return images.new_empty(
        (channels, rows * (height + padding) + padding, columns * (width + padding) + padding)
    )
