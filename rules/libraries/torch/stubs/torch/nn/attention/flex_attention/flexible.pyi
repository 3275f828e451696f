"""The functions that change scores and masks are not run."""

import primitive
import torch

class BlockMask:
    def __getitem__(self, index):
        return BlockMask()

    def to(self, device):
        return self

def create_block_mask(mask_mod, *rest, **options):
    return BlockMask()

def and_masks(*mask_mods):
    return primitive.nothing

or_masks = and_masks

def flex_attention(
    query,
    key,
    value,
    score_mod=None,
    block_mask=None,
    scale=None,
    enable_gqa=False,
    return_lse=False,
    **options,
):
    output = torch.nn.functional.scaled_dot_product_attention(query, key, value, enable_gqa=enable_gqa)
    if options.get("return_aux") is not None:
        return output, primitive.unknown("unmodelled", "the further outputs of flex_attention")
    return (output, output[..., 0].float()) if return_lse else output
