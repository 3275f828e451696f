import primitive
from flash_attn import _attended

def memory_efficient_attention(query, key, value, *rest, **options):
    if query.dim() == 3:
        return _attended(query[:, :, None], key[:, :, None], value[:, :, None], {})[:, :, 0]
    return (
        _attended(query, key, value, {})
        if query.dim() == 4
        else primitive.unknown("unmodelled", "groups of heads")
    )
