"""Verdicts that follow a loader. benchmarks/loaders.py compares them with real loads."""

import pytest

from .builders import CONFIG, LAYER, codes, llama, without, write_json, write_pack

LLAMA = CONFIG | {"model_type": "llama", "tie_word_embeddings": False}
BIASED = LAYER | {"self_attn.k_proj.bias": (32,)}


@pytest.mark.parametrize(
    ("tensors", "config", "errors"),
    [
        (llama(), LLAMA, set()),
        (llama(), without(LLAMA, "num_key_value_heads"), {"shape-mismatch"}),
        (llama(), LLAMA | {"vocab_size": 312}, {"shape-mismatch"}),
        (llama(), LLAMA | {"num_hidden_layers": 1}, set()),
        (llama(), LLAMA | {"num_hidden_layers": 1, "layer_types": ["full_attention"] * 2}, {"layer-count"}),
        (without(llama(), "1.mlp"), LLAMA, {"empty-slot"}),
        (without(llama(), "lm_head"), LLAMA, {"empty-slot"}),
        (without(llama(), "lm_head"), LLAMA | {"architectures": ["LlamaModel"]}, set()),
        (without(llama(BIASED), "1.self_attn.k_proj.bias"), LLAMA, {"missing-part"}),
        (llama() | {"score.weight": (3, 64)}, LLAMA | {"id2label": {"0": "a", "1": "b"}}, {"shape-mismatch"}),
    ],
)
def test_what_transformers_refuses(tmp_path, tensors, config, errors):
    assert codes(write_pack(tmp_path, tensors, config), "error") == errors


@pytest.mark.parametrize(("rank", "errors"), [(8, set()), (16, {"adapter-rank"})])
def test_an_adapter_has_the_rank_of_its_config(tmp_path, rank, errors):
    module = "base_model.model.model.layers.0.self_attn.q_proj"
    tensors = {f"{module}.lora_A.weight": (8, 64), f"{module}.lora_B.weight": (64, 8)}
    write_pack(tmp_path, tensors, name="adapter_model.safetensors")
    write_json(tmp_path / "adapter_config.json", {"r": rank})
    assert codes(tmp_path) == errors


@pytest.mark.parametrize(("rank", "errors"), [(8, set()), (5, {"adapter-rank"})])
def test_an_adapter_of_stacked_experts_has_that_rank_for_each(tmp_path, rank, errors):
    module = "base_model.model.model.layers.0.mlp.experts"
    tensors = {f"{module}.lora_A.weight": (4 * 8, 64), f"{module}.lora_B.weight": (64, 4 * 8)}
    write_pack(tmp_path, tensors, name="adapter_model.safetensors")
    write_json(tmp_path / "adapter_config.json", {"r": rank, "target_parameters": ["mlp.experts.down_proj"]})
    assert codes(tmp_path) == errors
