import primitive
from timm.layers import Attention, DropPath, LayerScale, Mlp
from torch import nn

class Block(nn._Layer):
    def __init__(self, dim, num_heads, mlp_ratio=4.0, qkv_bias=False, *rest, init_values=None, **options):
        norm_layer = options.get("norm_layer", nn.LayerNorm)
        bias = options.get("proj_bias", True)
        attention = Attention(
            dim,
            num_heads,
            qkv_bias,
            qk_norm=options.get("qk_norm", False),
            proj_bias=bias,
            scale_norm=options.get("scale_attn_norm"),
            norm_layer=norm_layer,
        )
        mlp = options.get("mlp_layer", Mlp)(
            in_features=dim,
            hidden_features=int(dim * mlp_ratio),
            act_layer=options.get("act_layer", nn.GELU),
            norm_layer=norm_layer if options.get("scale_mlp_norm") else None,
            bias=bias,
        )
        primitive.set_fields(
            self,
            norm1=norm_layer(dim),
            attn=attention,
            ls1=LayerScale(dim) if init_values else nn.Identity(),
            drop_path1=DropPath(),
            norm2=norm_layer(dim),
            mlp=mlp,
            ls2=LayerScale(dim) if init_values else nn.Identity(),
            drop_path2=DropPath(),
        )

    def forward(self, x, attn_mask=None):
        x = x + self.attn(self.norm1(x))
        return x + self.mlp(self.norm2(x))

def _cfg(url="", **settings):
    return {"url": url, "num_classes": 1000, "input_size": (3, 224, 224), **settings}
