"""Roles from names. Each table is one model: a role, then the names that must get it."""

import re
from pathlib import Path

import pytest

from ramekin import read_pack

from .builders import (
    LAYER,
    USER_RULES,
    container,
    header_of,
    llama,
    roles,
    solved,
    without,
    write_header,
    write_pack,
)

MODELS = {
    "llama": """
        embed model.embed_tokens.weight
        lm_head lm_head.weight
        final_norm model.norm.weight
        input_norm model.layers.0.input_layernorm.weight
        post_norm model.layers.0.post_attention_layernorm.weight
        q_proj model.layers.0.self_attn.q_proj.weight model.layers.0.self_attn.q_proj.bias
        qkv_proj model.layers.1.self_attn.qkv_proj.weight model.layers.2.attn.in_proj.weight
        gate_up_proj model.layers.1.mlp.gate_up_proj.weight
        attn_gate model.layers.1.self_attn.gate_proj.weight""",
    "gguf": """
        q_norm blk.0.attn_q_norm.weight
        k_norm blk.0.attn_k_norm.weight
        q_proj blk.0.attn_q.weight
        k_proj blk.0.attn_k.weight
        qkv_proj blk.1.attn_qkv.weight
        q_a_proj blk.2.attn_q_a.weight
        q_a_norm blk.2.attn_q_a_norm.weight
        o_proj blk.0.attn_output.weight
        lm_head output.weight
        gate_proj blk.0.ffn_gate.weight
        moe_router blk.1.ffn_gate_inp.weight
        shared_expert_gate blk.1.ffn_gate_inp_shexp.weight
        gate_exps blk.1.ffn_gate_exps.weight blk.2.ffn_gate.7.weight
        share_up_exps blk.1.ffn_up_shexp.weight
        vision v.blk.0.attn_q.weight
        audio a.blk.0.attn_q.weight
        mtp blk.3.nextn.embed_tokens.weight blk.3.attn_q.weight""",
    "internlm": """
        q_proj layers.0.attention.wq.weight
        o_proj layers.0.attention.wo.weight
        gate_proj layers.0.feed_forward.w1.weight
        down_proj layers.0.feed_forward.w2.weight
        up_proj layers.0.feed_forward.w3.weight""",
    "qwen 1": """
        up_proj transformer.h.0.mlp.w1.qweight transformer.h.0.mlp.w1.g_idx
        gate_proj transformer.h.0.mlp.w2.scales
        down_proj transformer.h.0.mlp.c_proj.qzeros
        o_proj transformer.h.0.attn.c_proj.weight""",
    "gpt-2 and neox": """
        buffer h.0.attn.bias h.0.attention.masked_bias h.0.attention.rotary_emb.inv_freq
        qkv_proj h.0.attn.c_attn.bias
        position_embed wpe.weight
        lm_head embed_out.weight
        embed_norm word_embeddings_layernorm.weight""",
    "bert": """
        q_proj bert.encoder.layer.0.attention.self.query.weight
        o_proj bert.encoder.layer.0.attention.output.dense.weight
        down_proj bert.encoder.layer.0.output.dense.weight
        ffn_out_norm bert.encoder.layer.0.output.LayerNorm.gamma bert.encoder.layer.0.output.LayerNorm.beta
        pooler bert.pooler.dense.weight""",
    "t5": """
        down_proj decoder.block.3.layer.2.DenseReluDense.wo.weight
        cross_q_proj decoder.block.3.layer.1.EncDecAttention.q.weight
        cross_norm decoder.block.3.layer.1.layer_norm.weight
        post_norm encoder.block.3.layer.1.layer_norm.weight
        final_norm encoder.final_layer_norm.weight""",
    "gemma": """
        attn_out_norm model.layers.0.post_attention_layernorm.weight
        post_norm model.layers.0.pre_feedforward_layernorm.weight
        vision vision_model.encoder.layers.0.self_attn.q_proj.weight
        projector multi_modal_projector.linear_1.weight""",
    "experts": """
        moe_router model.layers.0.mlp.gate.weight model.layers.1.block_sparse_moe.gate.weight
        gate_exps model.layers.1.block_sparse_moe.experts.2.w1.weight
        gate_exps model.layers.2.mlp.switch_mlp.gate_proj.biases
        gate_up_exps model.layers.3.mlp.experts.gate_up_proj_blocks
        gate_up_exps model.layers.4.block_sparse_moe.input_linear.weight
        share_down_exps model.layers.0.mlp.shared_experts.down_proj.weight""",
    "hybrids": """
        ssm model.layers.0.linear_attn.ssm_a model.layers.0.linear_attn.out_proj.weight
        ssm model.layers.0.linear_attn.qkv_proj.weight model.layers.0.self_attn.gate_proj.weight
        ssm model.layers.1.mixer.A_log model.layers.1.mixer.out_proj.weight
        o_proj model.layers.2.mixer.out_proj.weight
        shortconv model.layers.3.shortconv.in_proj.weight model.layers.3.conv.out_proj.weight
        mtp model.mtp.fc.weight model.mtp_layers.0.self_attn.q_proj.weight""",
    "qwen 3.5 and lfm2 as gguf": """
        ssm blk.0.ssm_a blk.0.attn_qkv.weight blk.0.attn_gate.weight
        shortconv blk.1.shortconv.conv.weight
        final_norm token_embd_norm.weight""",
    "npu2": """
        embed model.token_embd.weight
        up_proj model.layer.0.mlp.up_proj.weight model.layer.0.mlp.up_proj.weight.scale
        attn_sinks model.layer.0.self_attn.sinks.weight""",
}


@pytest.mark.parametrize("model", MODELS)
def test_names_get_their_roles(tmp_path: Path, model: str) -> None:
    rows = [line.split() for line in MODELS[model].strip().splitlines()]
    expected = {name: role for role, *names in rows for name in names}
    assert roles(tmp_path, expected) == expected


def test_a_whole_transformer_is_covered_and_counted(tmp_path: Path) -> None:
    found = container(write_pack(tmp_path))
    assert found["roles"]["unassigned"] == []
    assert found["roles"]["counts"]["q_proj"] == 2
    assert found["roles"]["counts"]["final_norm"] == 1
    assert found["note"].endswith("; every tensor has a known role")


def test_an_unknown_tensor_is_named_and_gets_no_role(tmp_path: Path) -> None:
    strangers = ["model.layers.0.zeta.weight", "model.layers.0.my_q_proj.weight", "other.norm_of_sorts", ""]
    found = container(write_pack(tmp_path, llama() | dict.fromkeys(strangers, (4,))))
    assert found["roles"]["unassigned"] == strangers
    assert found["note"].endswith("4 of 25 tensors have no known role (first: model.layers.0.zeta.weight)")
    assert sum(found["roles"]["counts"].values()) == 21


def test_layer_and_expert_come_from_the_name(tmp_path: Path) -> None:
    names = [
        "model.layers.12.mlp.experts.7.up_proj.weight",
        "model.layers.3.layer.1.layer_norm.weight",
        "wte",
    ]
    rows = solved(write_pack(tmp_path, dict.fromkeys(names, (4,)))).rows("tensor_role")
    assert [(layer, expert) for _, _, layer, expert in rows] == [(12, 7), (3, -1), (-1, -1)]


def test_fusion_under_an_unfused_name_is_told_by_family_or_shape(tmp_path: Path) -> None:
    name = "transformer.encoder.layers.0.mlp.dense_h_to_4h.weight"
    assert roles(tmp_path, [name], {"model_type": "bloom"}) == {name: "up_proj"}
    assert roles(tmp_path, [name], {"model_type": "chatglm"}) == {name: "gate_up_proj"}
    write_pack(tmp_path, llama(without(LAYER, "gate") | {"mlp.up_proj.weight": (320, 64)}), {})
    assert container(tmp_path)["roles"]["counts"]["gate_up_proj"] == 2


def test_a_tower_in_its_own_file_is_read_with_the_model(tmp_path: Path) -> None:
    write_pack(tmp_path, name="model.q4nx")
    write_header(tmp_path / "vision_weight.q4nx", header_of({"blocks.0.attn.qkv.weight": (24, 8)}))
    assert container(tmp_path)["roles"]["counts"]["vision"] == 1


def test_a_user_can_add_a_role_or_overrule_one(tmp_path: Path) -> None:
    expected = {
        "h.0.mix.ask.weight": "q_proj",
        "h.0.mix.ask.bias": "q_proj",
        "h.0.mlp.gate.weight": "steering",
    }
    assert roles(tmp_path, expected, rules=USER_RULES) == expected
    assert ("q_proj", 0, "h.0.mix.ask.weight") in solved(tmp_path, rules=USER_RULES).rows("weight_slot")


def test_two_equally_good_roles_break_an_invariant_and_give_neither(tmp_path: Path) -> None:
    result = read_pack(write_pack(tmp_path, {"h.0.twin.weight": (4,)}), rules=USER_RULES)
    assert result.solver.rows("broken_ambiguous_role")
    assert result.rows("tensor_role") == []
    assert "ambiguous-role" in set(result["finding"]["code"])


def test_every_relation_is_documented(tmp_path: Path) -> None:
    relations = solved(write_pack(tmp_path)).solver.program.relations
    assert [name for name, relation in relations.items() if not re.search(r"\w", relation.doc)] == []
