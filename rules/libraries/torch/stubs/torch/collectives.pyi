"""What the functions of torch.distributed that exchange tensors have in common."""

import primitive

def _collective(*rest, async_op=False, **options):
    return primitive.inert if async_op else None
