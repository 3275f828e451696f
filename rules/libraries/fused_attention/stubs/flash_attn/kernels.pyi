import primitive
import torch

def _attended(q, k, v, options):
    """Several heads of the queries may share one of the keys."""
    if options.get("return_attn_probs") or options.get("return_softmax_lse"):
        return primitive.unknown("unmodelled", "the further outputs of FlashAttention")
    q, k, v = [x.transpose(-2, -3) for x in (q, k, v)]
    return (
        torch.nn.functional.scaled_dot_product_attention(q, k, v, enable_gqa=True)
        .transpose(-2, -3)
        .contiguous()
    )

def flash_attn_func(q, k, v, *rest, **options):
    return _attended(q, k, v, options)

flash_attn_varlen_func = flash_attn_func

def flash_attn_kvpacked_func(q, kv, *rest, **options):
    return _attended(q, *kv.unbind(-3), options)

def flash_attn_qkvpacked_func(qkv, *rest, **options):
    return _attended(*qkv.unbind(-3), options)

flash_attn_varlen_qkvpacked_func = flash_attn_qkvpacked_func

def flash_attn_with_kvcache(q, k_cache, v_cache, *rest, **options):
    return _attended(q, q, q.new_empty((*q.shape[:-1], v_cache.shape[-1])), options)
