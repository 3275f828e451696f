"""From roles to the weight slots of the forward pass, and to the sizes that follow from them."""

from pathlib import Path

import pytest

from .builders import CONFIG, LAYER, codes, findings, llama, solved, stacked, without, write_pack

UNFUSED = without(LAYER, "q_proj", "k_proj", "v_proj")


def test_each_slot_gets_its_weight_and_no_companion(tmp_path: Path) -> None:
    result = solved(write_pack(tmp_path, llama(LAYER | {"self_attn.q_proj.bias": (64,)}), CONFIG))
    assert sorted(name for _, _, name in result.rows("weight_slot")) == sorted(llama())
    assert ("down_proj", 1, "model.layers.1.mlp.down_proj.weight") in result.rows("weight_slot")
    assert result.rows("slot_empty") == result.rows("slot_tied") == []


@pytest.mark.parametrize("config", [CONFIG, without(CONFIG, "num_key_value_heads")])
def test_fused_tensors_are_sliced(tmp_path: Path, config: dict[str, object]) -> None:
    fused = {"self_attn.qkv_proj.weight": (128, 64), "mlp.gate_up_proj.weight": (320, 64)}
    result = solved(write_pack(tmp_path, llama(without(UNFUSED, "gate", "up") | fused), config))
    assert {row[0]: row[3:] for row in result.rows("slot_slice") if row[1] == 1} == {
        "q_proj": (0, 64, 1),
        "k_proj": (64, 96, 1),
        "v_proj": (96, 128, 1),
        "gate_proj": (0, 160, 1),
        "up_proj": (160, 320, 1),
    }
    assert findings(tmp_path) == []


@pytest.mark.parametrize(("family", "key"), [("falcon", (32, 48, 2)), ("chatglm", (64, 96, 1))])
def test_some_families_interleave_their_heads(tmp_path: Path, family: str, key: tuple[int, ...]) -> None:
    tensors = llama(UNFUSED | {"self_attention.query_key_value.weight": (128, 64)})
    result = solved(write_pack(tmp_path, tensors, CONFIG | {"model_type": family}))
    assert {row[3:] for row in result.rows("slot_slice") if row[0] == "k_proj"} == {key}


def test_an_absent_head_is_tied_unless_the_config_denies_it(tmp_path: Path) -> None:
    tensors = without(llama(), "lm_head")
    result = solved(write_pack(tmp_path, tensors, CONFIG))
    assert ("lm_head", -1, "model.embed_tokens.weight") in result.rows("weight_slot")
    assert result.summary()["plan"]["tied"] == {"lm_head": "embed"}
    write_pack(tmp_path, tensors, CONFIG | {"tie_word_embeddings": False})
    assert findings(tmp_path, "warning") == [("empty-slot", "slot lm_head is empty")]


@pytest.mark.parametrize(
    ("name", "slot"),
    [
        ("1.self_attn.v_proj", ("v_proj", 1)),
        ("0.mlp.gate_proj", ("gate_proj", 0)),
        ("1.post_attention_layernorm", ("post_norm", 1)),
        ("model.norm", ("final_norm", -1)),
        ("embed_tokens", ("embed", -1)),
    ],
)
def test_an_empty_slot_is_an_error_only_in_a_known_family(
    tmp_path: Path, name: str, slot: tuple[str, int]
) -> None:
    assert solved(write_pack(tmp_path, without(llama(), name), CONFIG)).rows("slot_empty") == [slot]
    assert codes(tmp_path) == codes(tmp_path, "warning") == (set() if "norm" in name else {"empty-slot"})
    write_pack(tmp_path, without(llama(), name), CONFIG | {"model_type": "llama"})
    assert codes(tmp_path, "error") == {"empty-slot"}


def test_a_doubled_slot_names_both_tensors(tmp_path: Path) -> None:
    write_pack(tmp_path, llama() | {"model.layers.1.self_attn.wq.weight": (64, 64)}, dims=CONFIG)
    ((code, message),) = findings(tmp_path, "warning")
    assert code == "doubled-slot"
    assert "1.self_attn.wq.weight" in message and "1.self_attn.q_proj.weight" in message


def test_each_expert_has_slots_of_its_own(tmp_path: Path) -> None:
    experts = stacked("mlp.experts", {"up_proj.weight": (160, 64), "down_proj.weight": (64, 160)}, 3)
    tensors = llama(without(LAYER, "mlp") | experts | {"mlp.gate.weight": (3, 64)})
    result = solved(write_pack(tmp_path, without(tensors, "1.mlp.experts.2.up"), CONFIG | {"num_experts": 3}))
    assert ("up_exps.2", 0, "model.layers.0.mlp.experts.2.up_proj.weight") in result.rows("weight_slot")
    assert result.rows("slot_empty") == [("up_exps.2", 1)]


def test_a_recurrent_layer_needs_no_attention(tmp_path: Path) -> None:
    tensors = without(llama(), "0.self_attn") | {"model.layers.0.linear_attn.A_log": (4,)}
    assert findings(write_pack(tmp_path, tensors, CONFIG)) == []


def test_an_encoder_has_its_own_slots_and_sizes(tmp_path: Path) -> None:
    narrow = LAYER | {
        "mlp.gate_proj.weight": (8, 64),
        "mlp.up_proj.weight": (8, 64),
        "mlp.down_proj.weight": (64, 8),
    }
    tensors = stacked("encoder.layers", narrow, 3) | stacked("decoder.layers", LAYER)
    tensors |= {"shared.weight": (320, 64), "decoder.norm.weight": (64,)}
    result = solved(write_pack(tmp_path, tensors, CONFIG | {"encoder_layers": 3, "encoder_ffn_dim": 8}))
    assert ("encoder.q_proj", 2, "encoder.layers.2.self_attn.q_proj.weight") in result.rows("weight_slot")
    assert findings(tmp_path) == []


def test_sizes_count_the_experts_that_a_token_uses(tmp_path):
    experts = {
        f"model.layers.{layer}.mlp.experts.{expert}.{part}_proj.weight": (64, 160)
        if part == "down"
        else (160, 64)
        for layer in range(2)
        for expert in range(4)
        for part in ("gate", "up", "down")
    }
    dense = {name: shape for name, shape in llama().items() if ".mlp." not in name}
    config = CONFIG | {"num_experts": 4, "num_experts_per_tok": 1, "max_position_embeddings": 100}
    size = solved(write_pack(tmp_path, dense | experts, config)).summary()["size"]
    assert size["parameters"] - size["active_parameters"] == 2 * 3 * 3 * 160 * 64
    assert (size["bits_per_weight"], size["weight_bytes"]) == (16, 2 * size["parameters"])
    assert size["cache_bytes"] == 100 * 2 * (32 + 32) * 2
