import copy

import primitive
import torch
from torch.nn import Dropout, LayerNorm, Linear, ModuleList, _Layer, _weight, functional

class MultiheadAttention(_Layer):
    _reset_parameters = primitive.nothing

    def __init__(
        self,
        embed_dim,
        num_heads,
        dropout=0.0,
        bias=True,
        add_bias_kv=False,
        add_zero_attn=False,
        kdim=None,
        vdim=None,
        batch_first=False,
        device=None,
        dtype=None,
    ):
        torch.nn._divides("attention", num_heads, "heads", embed_dim, "features")
        fused = (kdim is None or kdim == embed_dim) and (vdim is None or vdim == embed_dim)
        kdim = embed_dim if kdim is None else kdim
        vdim = embed_dim if vdim is None else vdim
        extra = _weight(1, 1, embed_dim, dtype=dtype) if add_bias_kv else None
        primitive.set_fields(
            self,
            embed_dim=embed_dim,
            kdim=kdim,
            vdim=vdim,
            num_heads=num_heads,
            head_dim=embed_dim // num_heads,
            dropout=dropout,
            batch_first=batch_first,
            add_zero_attn=add_zero_attn,
            _qkv_same_embed_dim=fused,
            _extra_keys=(1 if add_bias_kv else 0) + (1 if add_zero_attn else 0),
            in_proj_weight=_weight(3 * embed_dim, embed_dim, dtype=dtype) if fused else None,
            q_proj_weight=None if fused else _weight(embed_dim, embed_dim, dtype=dtype),
            k_proj_weight=None if fused else _weight(embed_dim, kdim, dtype=dtype),
            v_proj_weight=None if fused else _weight(embed_dim, vdim, dtype=dtype),
            in_proj_bias=_weight(3 * embed_dim, dtype=dtype) if bias else None,
            bias_k=extra,
            bias_v=extra,
            out_proj=Linear(embed_dim, embed_dim, bias, dtype=dtype),
        )

    def forward(
        self,
        query,
        key,
        value,
        key_padding_mask=None,
        need_weights=True,
        attn_mask=None,
        average_attn_weights=True,
        is_causal=False,
    ):
        # With this hint PyTorch does not look at the mask.
        if is_causal and key_padding_mask is None and not need_weights:
            attn_mask = None
        output, weights = torch.nn._attend(
            query,
            key,
            value,
            self.out_proj.weight,
            key_padding_mask,
            attn_mask,
            self.batch_first,
            self.num_heads,
            self.kdim,
            self.vdim,
            self._extra_keys,
        )
        if not need_weights:
            return output, None
        return output, weights.mean(-3) if average_attn_weights else weights

class TransformerEncoderLayer(_Layer):
    def __init__(
        self,
        d_model,
        nhead,
        dim_feedforward=2048,
        dropout=0.1,
        activation=functional.relu,
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
        device=None,
        dtype=None,
    ):
        self.self_attn = MultiheadAttention(
            d_model, nhead, dropout, bias, batch_first=batch_first, dtype=dtype
        )
        if self._attends_to_memory:
            self.multihead_attn = MultiheadAttention(
                d_model, nhead, dropout, bias, batch_first=batch_first, dtype=dtype
            )
        drop = Dropout(dropout)
        primitive.set_fields(
            self,
            linear1=Linear(d_model, dim_feedforward, bias, dtype=dtype),
            dropout=drop,
            linear2=Linear(dim_feedforward, d_model, bias, dtype=dtype),
            norm_first=norm_first,
            norm1=LayerNorm(d_model, bias=bias, dtype=dtype),
            norm2=LayerNorm(d_model, bias=bias, dtype=dtype),
        )
        if self._attends_to_memory:
            primitive.set_fields(self, norm3=LayerNorm(d_model, bias=bias, dtype=dtype), dropout3=drop)
        activation = functional.relu if primitive.sort(activation) == "text" else activation
        primitive.set_fields(self, dropout1=drop, dropout2=drop, activation=activation)

    _attends_to_memory = False

    def _sa_block(self, x, attn_mask, key_padding_mask, is_causal=False):
        return self.self_attn(
            x,
            x,
            x,
            key_padding_mask=key_padding_mask,
            need_weights=False,
            attn_mask=attn_mask,
            is_causal=is_causal,
        )[0]

    def _ff_block(self, x):
        return self.linear2(self.dropout(self.activation(self.linear1(x))))

    def _normed(self, x):
        """What follows each block changes no shape, but costs memory."""
        return self.norm1(self.dropout(x))

    def forward(self, src, src_mask=None, src_key_padding_mask=None, is_causal=False):
        x = self._sa_block(src, src_mask, src_key_padding_mask, is_causal)
        return self._ff_block(x) if not torch._is_priced() else self._normed(self._ff_block(self._normed(x)))

class TransformerDecoderLayer(_Layer):
    __init__ = TransformerEncoderLayer.__init__
    _sa_block = TransformerEncoderLayer._sa_block
    _ff_block = TransformerEncoderLayer._ff_block
    _normed = TransformerEncoderLayer._normed
    _attends_to_memory = True

    def _mha_block(self, x, mem, attn_mask, key_padding_mask, is_causal=False):
        return self.multihead_attn(
            x,
            mem,
            mem,
            key_padding_mask=key_padding_mask,
            need_weights=False,
            attn_mask=attn_mask,
            is_causal=is_causal,
        )[0]

    def forward(
        self,
        tgt,
        memory,
        tgt_mask=None,
        memory_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        tgt_is_causal=False,
        memory_is_causal=False,
    ):
        x = self._sa_block(tgt, tgt_mask, tgt_key_padding_mask, tgt_is_causal)
        x = self._mha_block(x, memory, memory_mask, memory_key_padding_mask, memory_is_causal)
        return (
            self._ff_block(x)
            if not torch._is_priced()
            else self._normed(self._ff_block(self._normed(self._normed(x))))
        )

def _stack(layer, num_layers):
    """The copies of a layer have the same shapes, so one object stands for all of them."""
    return ModuleList(primitive.each(copy.deepcopy(layer), num_layers))

def _distinct(layers):
    """PyTorch's own layers keep the shape of their input, so running their copies would show nothing new."""
    items = (*layers,)
    if not items or items[0] is not items[-1] or torch._is_priced():
        return items
    return items[:1] if type(items[0]) in (TransformerEncoderLayer, TransformerDecoderLayer) else items

class TransformerEncoder(_Layer):
    def __init__(self, encoder_layer, num_layers, norm=None, enable_nested_tensor=True, mask_check=True):
        primitive.set_fields(self, layers=_stack(encoder_layer, num_layers), num_layers=num_layers, norm=norm)

    def forward(self, src, mask=None, src_key_padding_mask=None, is_causal=None):
        for layer in _distinct(self.layers):
            src = layer(
                src, src_mask=mask, src_key_padding_mask=src_key_padding_mask, is_causal=bool(is_causal)
            )
        return src if self.norm is None else self.norm(src)

class TransformerDecoder(_Layer):
    def __init__(self, decoder_layer, num_layers, norm=None):
        primitive.set_fields(self, layers=_stack(decoder_layer, num_layers), num_layers=num_layers, norm=norm)

    def forward(
        self,
        tgt,
        memory,
        tgt_mask=None,
        memory_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        tgt_is_causal=None,
        memory_is_causal=False,
    ):
        for layer in _distinct(self.layers):
            tgt = layer(
                tgt,
                memory,
                tgt_mask=tgt_mask,
                memory_mask=memory_mask,
                tgt_key_padding_mask=tgt_key_padding_mask,
                memory_key_padding_mask=memory_key_padding_mask,
                tgt_is_causal=bool(tgt_is_causal),
                memory_is_causal=memory_is_causal,
            )
        return tgt if self.norm is None else self.norm(tgt)

class Transformer(_Layer):
    _reset_parameters = primitive.nothing

    def __init__(
        self,
        d_model=512,
        nhead=8,
        num_encoder_layers=6,
        num_decoder_layers=6,
        dim_feedforward=2048,
        dropout=0.1,
        activation=functional.relu,
        custom_encoder=None,
        custom_decoder=None,
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
        device=None,
        dtype=None,
    ):
        settings = (
            d_model,
            nhead,
            dim_feedforward,
            dropout,
            activation,
            layer_norm_eps,
            batch_first,
            norm_first,
            bias,
            device,
            dtype,
        )
        encoder, decoder = custom_encoder, custom_decoder
        if encoder is None:
            norm = LayerNorm(d_model, bias=bias, dtype=dtype)
            encoder = TransformerEncoder(TransformerEncoderLayer(*settings), num_encoder_layers, norm)
        if decoder is None:
            norm = LayerNorm(d_model, bias=bias, dtype=dtype)
            decoder = TransformerDecoder(TransformerDecoderLayer(*settings), num_decoder_layers, norm)
        primitive.set_fields(
            self,
            training=True,
            encoder=encoder,
            decoder=decoder,
            d_model=d_model,
            nhead=nhead,
            batch_first=batch_first,
        )

    def forward(
        self,
        src,
        tgt,
        src_mask=None,
        tgt_mask=None,
        memory_mask=None,
        src_key_padding_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        src_is_causal=None,
        tgt_is_causal=None,
        memory_is_causal=False,
    ):
        memory = self.encoder(
            src, mask=src_mask, src_key_padding_mask=src_key_padding_mask, is_causal=src_is_causal
        )
        return self.decoder(
            tgt,
            memory,
            tgt_mask=tgt_mask,
            memory_mask=memory_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            memory_key_padding_mask=memory_key_padding_mask,
            tgt_is_causal=tgt_is_causal,
            memory_is_causal=memory_is_causal,
        )

    @staticmethod
    def generate_square_subsequent_mask(sz, device=None, dtype=None):
        return torch.empty(sz, sz, dtype=dtype)
