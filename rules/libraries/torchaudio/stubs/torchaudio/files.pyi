import primitive
import torch

save = primitive.nothing

def load(uri, frame_offset=0, num_frames=-1, normalize=True, *rest, **options):
    dtype = torch.float32 if normalize else primitive.some_text
    return torch.empty((primitive.dynamic, primitive.dynamic), dtype=dtype), primitive.dynamic
