"""The stated geometry against the tensors, in each layout."""

from collections.abc import Callable
from pathlib import Path

import pytest

from .builders import (
    CONFIG,
    LAYER,
    Json,
    codes,
    findings,
    llama,
    solved,
    stacked,
    without,
    write_gguf,
    write_pack,
)

LAYOUTS: dict[str, Callable[[int, int], Json]] = {
    "gptq": lambda n, k: {"qweight": ("I32", (k // 8, n)), "scales": (k // 32, n), "g_idx": ("I32", (k,))},
    "awq": lambda n, k: {"qweight": ("I32", (k, n // 8)), "scales": (k // 32, n)},
    "mlx": lambda n, k: {"weight": ("U32", (n, k // 8)), "scales": (n, k // 32), "biases": (n, k // 32)},
    "bitsandbytes": lambda n, k: {"weight": ("U8", (n * k // 2, 1)), "weight.absmax": (n * k // 64,)},
    "fp8": lambda n, k: {"weight": ("F8_E4M3", (n, k)), "weight_scale_inv": (1, 1)},
    "compressed": lambda n, k: {"weight_packed": ("I32", (n, k // 8)), "weight_shape": ("I64", (2,))},
    "nvfp4": lambda n, k: {"weight": ("U8", (n, k // 2)), "weight_scale": (n, k // 16)},
    "flat tiles": lambda n, k: {"weight": ("I8", (-(-n // 32) * -(-k // 256), 5120))},
    "tile grid": lambda n, k: {"weight": ("I8", (-(-n // 32), -(-k // 256), 8704))},
}


def quantised(layout: str) -> Json:
    layer: Json = {name: shape for name, shape in LAYER.items() if len(shape) == 1}
    for name, shape in LAYER.items():
        if len(shape) == 2:
            layer |= {name.replace("weight", part): spec for part, spec in LAYOUTS[layout](*shape).items()}
    return llama(layer)


def test_dims_that_disagrees_with_its_own_tensors_is_an_error(tmp_path: Path) -> None:
    write_pack(tmp_path, {"model.embed_tokens.weight": (4, 2)}, dims={"hidden_size": 576, "vocab_size": 4})
    assert findings(tmp_path, "error") == [
        (
            "shape-mismatch",
            "model.embed_tokens.weight has shape (4, 2), but (4, 576) follows from "
            "vocab_size 4 (dims) by hidden_size 576 (dims)",
        )
    ]


@pytest.mark.parametrize(
    ("field", "value", "tensor"),
    [
        ("hidden_size", 128, "input_layernorm"),
        ("num_hidden_layers", 1, "layers.1"),
        ("num_hidden_layers", 3, "layers.1"),
        ("num_attention_heads", 8, "q_proj"),
        ("num_key_value_heads", 4, "k_proj"),
        ("vocab_size", 640, "embed_tokens"),
        ("vocab_size", 160, "lm_head"),
        ("intermediate_size", 80, "down_proj"),
        ("head_dim", 32, "o_proj"),
    ],
)
def test_each_wrong_field_is_an_error_that_names_it(
    tmp_path: Path, field: str, value: int, tensor: str
) -> None:
    errors = findings(write_pack(tmp_path, config=CONFIG | {field: value}), "error")
    assert any(tensor in message and f"{field} {value} (config.json)" in message for _, message in errors)


@pytest.mark.parametrize("name", [name for name in llama() if ".0." not in name])
def test_one_wrong_tensor_is_the_only_one_blamed(tmp_path: Path, name: str) -> None:
    first, *rest = llama()[name]
    write_pack(tmp_path, llama() | {name: (3 * first, *rest)}, without(CONFIG, "head_dim"))
    assert [row[0] for row in solved(tmp_path).rows("shape_mismatch")] == [name]
    assert codes(tmp_path, "error") == {"shape-mismatch"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_quantised_layouts_are_checked(tmp_path: Path, layout: str) -> None:
    assert findings(write_pack(tmp_path, quantised(layout), dims=CONFIG)) == []
    write_pack(tmp_path, quantised(layout), dims=CONFIG | {"intermediate_size": 480})
    assert any("up_proj" in message for _, message in findings(tmp_path, "error"))


def test_spare_tiles_are_an_error(tmp_path: Path) -> None:
    write_pack(tmp_path, quantised("flat tiles"), dims=CONFIG | {"intermediate_size": 96})
    assert codes(tmp_path) == codes(tmp_path, "error") == {"shape-mismatch"}


def test_a_transposed_role_is_noted_and_a_lone_transposed_tensor_is_wrong(tmp_path: Path) -> None:
    write_pack(tmp_path, llama(LAYER | {"mlp.down_proj.weight": (160, 64)}), CONFIG)
    assert codes(tmp_path) == codes(tmp_path, "warning") == {"transposed"}
    write_pack(tmp_path, llama() | {"model.layers.1.mlp.down_proj.weight": (160, 64)}, CONFIG)
    assert codes(tmp_path, "error") == {"shape-mismatch"}


def test_conv1d_modules_are_transposed_as_a_matter_of_course(tmp_path: Path) -> None:
    layer = {"attn.c_attn.weight": (64, 192), "attn.c_proj.weight": (64, 64)}
    layer |= {"mlp.c_fc.weight": (64, 256), "mlp.c_proj.weight": (256, 64)}
    write_pack(tmp_path, stacked("h", layer), {"n_embd": 64, "n_head": 4, "n_inner": 256})
    assert findings(tmp_path) == []


def test_heads_must_divide_into_key_value_heads(tmp_path: Path) -> None:
    write_pack(tmp_path, {"norm.weight": (64,)}, {"num_key_value_heads": 3}, dims={"num_attention_heads": 4})
    assert findings(tmp_path, "error") == [
        (
            "head-count",
            "num_attention_heads 4 (dims) is not a multiple of num_key_value_heads 3 (config.json)",
        )
    ]


def test_an_inferred_head_size_yields_to_the_tensors(tmp_path: Path) -> None:
    wide = {f"self_attn.{part}_proj.weight": (64, 64) for part in "kv"}
    wide |= {"self_attn.q_proj.weight": (128, 64), "self_attn.o_proj.weight": (64, 128)}
    write_pack(tmp_path, llama(LAYER | wide), without(CONFIG, "head_dim"))
    assert codes(tmp_path) == codes(tmp_path, "warning") == {"head-dim-differs"}


def test_a_padded_vocabulary_is_only_a_warning(tmp_path: Path) -> None:
    write_pack(tmp_path, config=CONFIG | {"vocab_size": 317})
    assert codes(tmp_path) == codes(tmp_path, "warning") == {"padded-vocabulary"}


def test_stacked_experts_are_counted_and_measured(tmp_path: Path) -> None:
    experts: Json = {"mlp.router.weight": (3, 64), "mlp.experts.down_proj": (3, 32, 64)}
    experts["mlp.experts.gate_up_proj_blocks"] = ("U8", (3, 64, 2, 16))
    tensors, config = llama(without(LAYER, "mlp") | experts), CONFIG | {"moe_intermediate_size": 32}
    assert findings(write_pack(tmp_path, tensors, config | {"num_experts": 3})) == []
    assert "expert-count" in codes(write_pack(tmp_path, tensors, config | {"num_experts": 4}), "error")
    write_pack(tmp_path, tensors, config | {"moe_intermediate_size": 48})
    assert len(solved(tmp_path).rows("shape_mismatch")) == 4


def test_latent_attention_has_its_own_widths(tmp_path: Path) -> None:
    shapes = {"q_a_proj": (24, 64), "q_b_proj": (48, 24), "kv_a_proj_with_mqa": (14, 64)}
    shapes |= {"kv_b_proj": (56, 10), "o_proj": (64, 24)}
    tensors = llama(without(LAYER, "self_attn") | {f"self_attn.{k}.weight": v for k, v in shapes.items()})
    config = CONFIG | {"q_lora_rank": 24, "kv_lora_rank": 10, "v_head_dim": 6}
    config |= {"qk_nope_head_dim": 8, "qk_rope_head_dim": 4}
    assert findings(write_pack(tmp_path, tensors, config)) == []
    assert codes(write_pack(tmp_path, tensors, config | {"kv_lora_rank": 12}), "error") == {"shape-mismatch"}


def test_a_layer_may_have_sizes_of_its_own(tmp_path: Path) -> None:
    tensors = llama() | {f"model.layers.1.self_attn.{part}_proj.weight": (16, 64) for part in "kv"}
    write_pack(tmp_path, tensors, CONFIG | {"per_layer_config": {"01": {"num_key_value_heads": 1}}})
    assert findings(tmp_path) == []
    assert codes(write_pack(tmp_path, tensors, CONFIG | {"num_key_value_heads": [2, 1]})) == set()


def test_zero_heads_in_a_layer_with_attention_is_an_error(tmp_path: Path) -> None:
    settings = {"embedding_length": 64, "attention.head_count": 4, "attention.head_count_kv": [2, 0]}
    write_gguf(tmp_path / "model.gguf", stacked("blk", {"attn_k.weight": (32, 64)}), settings)
    assert [row[0] for row in solved(tmp_path).rows("shape_mismatch")] == ["blk.1.attn_k.weight"]


def test_towers_and_draft_layers_are_not_held_to_the_geometry(tmp_path: Path) -> None:
    tower = stacked("vision_model.encoder.layers", {"self_attn.q_proj.weight": (8, 8)}, 5)
    write_pack(tmp_path, llama(layers=3) | tower, CONFIG | {"num_nextn_predict_layers": 1})
    assert findings(tmp_path) == []
    assert solved(tmp_path).summary()["container"]["roles"]["counts"]["vision"] == 5


def test_a_block_with_an_unknown_tensor_gets_the_benefit_of_the_doubt(tmp_path: Path) -> None:
    odd = {"self_attn.k_proj.weight": (40, 64), "self_attn.novelty.weight": (8,)}
    write_pack(tmp_path, llama(LAYER | odd), CONFIG)
    assert codes(tmp_path) == codes(tmp_path, "warning") == {"shape-mismatch"}
