"""Who answers for each field of the geometry, and what the note says of it."""

from pathlib import Path

import pytest

from .builders import (
    CONFIG,
    FIELDS,
    LAYER,
    USER_RULES,
    Json,
    codes,
    container,
    findings,
    llama,
    solved,
    values,
    without,
    write_gguf,
    write_json,
    write_pack,
)

GENAI = {"model": {"vocab_size": 320, "decoder": {"hidden_size": 64, "head_size": 16}}}


def test_dims_beats_a_disagreeing_config_and_the_note_says_so(tmp_path: Path) -> None:
    found = container(write_pack(tmp_path, config=CONFIG | {"hidden_size": 1024}, dims=CONFIG))
    assert found["format"] == "safetensors (model.qnx)"
    assert found["geometry"]["source"] == "dims"
    assert found["geometry"]["fields"]["hidden_size"] == {"value": 64, "source": "dims"}
    assert found["geometry"]["missing"] == []
    assert found["geometry"]["conflicts"] == [
        {"field": "hidden_size", "source": "config.json", "value": 1024}
    ]
    assert found["note"] == (
        "geometry from dims; config.json disagrees on hidden_size; every tensor has a known role"
    )
    assert codes(tmp_path, "warning") == codes(tmp_path) == {"geometry-conflict"}


def test_config_answers_when_there_is_no_dims(tmp_path: Path) -> None:
    found = container(write_pack(tmp_path, config=CONFIG, name="model.q4nx"))
    assert found["geometry"]["source"] == "config.json"
    assert found["note"].startswith("geometry from config.json;")
    assert values(tmp_path) == CONFIG


def test_a_silent_pack_claims_no_source_and_names_all_eight_fields(tmp_path: Path) -> None:
    found = container(write_pack(tmp_path, name="model.qnx"))
    assert found["geometry"]["source"] == ""
    assert found["geometry"]["fields"] == {}
    assert found["geometry"]["missing"] == FIELDS
    assert found["note"].startswith("the geometry is not known here; no source states hidden_size, ")
    assert found["geometry"]["implied"] == {
        "hidden_size": 64,
        "num_hidden_layers": 2,
        "vocab_size": 320,
        "intermediate_size": 160,
    }
    assert findings(tmp_path) == []


def test_dims_alone_is_enough(tmp_path: Path) -> None:
    assert values(write_pack(tmp_path, dims=CONFIG)) == CONFIG
    assert solved(tmp_path).rows("finding") == []


def test_a_derived_field_is_marked_and_an_absent_one_is_named(tmp_path: Path) -> None:
    found = container(write_pack(tmp_path, dims=without(CONFIG, "head_dim", "rope_theta")))
    assert found["geometry"]["inferred"] == ["head_dim"]
    assert found["geometry"]["fields"]["head_dim"] == {"value": 16, "source": "dims"}
    assert found["note"].startswith("geometry from dims (head_dim inferred); no source states rope_theta;")
    assert solved(tmp_path).rows("finding") == [
        ("model.qnx", 0, "warning", "geometry-missing", "no source states rope_theta")
    ]


@pytest.mark.parametrize("field", [field for field in FIELDS if field != "head_dim"])
def test_an_absent_field_gets_no_default(tmp_path: Path, field: str) -> None:
    geometry = container(write_pack(tmp_path, config=without(CONFIG, field)))["geometry"]
    assert geometry["missing"] == [field]
    assert field not in geometry["fields"]


@pytest.mark.parametrize("value", [None, 0, -64, "64", 64.5, 64.0, True, [64], {"n": 64}, 10**30])
def test_an_unusable_value_falls_through(tmp_path: Path, value: object) -> None:
    geometry = container(write_pack(tmp_path, config=CONFIG, dims={"hidden_size": value}))["geometry"]
    assert geometry["fields"]["hidden_size"] == {"value": 64, "source": "config.json"}
    assert codes(tmp_path) == (set() if value in (None, 0) else {"geometry-invalid"})


def test_dims_that_is_no_object_is_ignored(tmp_path: Path) -> None:
    assert container(write_pack(tmp_path, dims='{"hidden_size": 64}'))["geometry"]["source"] == ""


def test_each_file_answers_under_its_own_name_and_in_order(tmp_path: Path) -> None:
    write_pack(tmp_path, config={"num_hidden_layers": 2, "vocab_size": 320}, dims={"num_hidden_layers": 2})
    write_json(tmp_path / "genai_config.json", GENAI | {"rope_theta": 5e5})
    write_json(tmp_path / "model_config.json", {"config": {"model_attributes": {"text_config": CONFIG}}})
    geometry = container(tmp_path)["geometry"]
    assert {field: answer["source"] for field, answer in geometry["fields"].items()} == {
        "num_hidden_layers": "dims",
        "vocab_size": "config.json",
        **dict.fromkeys(["hidden_size", "head_dim", "rope_theta"], "genai_config.json"),
        **dict.fromkeys(
            ["num_attention_heads", "num_key_value_heads", "intermediate_size"], "model_config.json"
        ),
    }
    assert geometry["conflicts"] == [{"field": "rope_theta", "source": "model_config.json", "value": 10000}]


def test_the_source_is_the_file_that_was_read(tmp_path: Path) -> None:
    write_json(write_pack(tmp_path, config={}) / "genai_config.json", GENAI)
    assert container(tmp_path)["note"].startswith("geometry from genai_config.json;")


@pytest.mark.parametrize("name", ["model.qnx", "model.safetensors"])
@pytest.mark.parametrize("section", ["text_config", "llm_config", "language_config", "decoder"])
def test_every_format_lifts_the_text_model(tmp_path: Path, name: str, section: str) -> None:
    assert values(write_pack(tmp_path, config={section: CONFIG}, name=name)) == CONFIG


def test_the_top_level_wins_and_vision_never_answers(tmp_path: Path) -> None:
    config = {"n_embd": 64, "head_dim": None, "text_config": {"hidden_size": 8, "head_dim": 16}}
    assert values(write_pack(tmp_path, config=config | {"vision_config": CONFIG})) == {
        "hidden_size": 64,
        "head_dim": 16,
    }


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"n_layer": 3, "n_inner": None}, {"num_hidden_layers": 3}),
        ({"dim": 8, "hidden_dim": 32}, {"hidden_size": 8, "intermediate_size": 32}),
        ({"d_kv": 64, "d_ff": 32}, {"head_dim": 64, "intermediate_size": 32}),
        ({"d_model": 8, "expansion_ratio": 4}, {"hidden_size": 8, "intermediate_size": 32}),
        ({"attn_config": {"kv_n_heads": 2, "rope_theta": 5}}, {"num_key_value_heads": 2, "rope_theta": 5}),
        ({"rope_parameters": {"rope_theta": 1e6}}, {"rope_theta": 1000000}),
        ({"text_config": {"rope_parameters": {"full_attention": {"rope_theta": 2.5}}}}, {"rope_theta": 2.5}),
        (
            {"n_head": 71, "multi_query": True, "num_kv_heads": 71},
            {"num_attention_heads": 71, "num_key_value_heads": 1},
        ),
        (
            {"multi_query": True, "new_decoder_architecture": True, "num_kv_heads": 8},
            {"num_key_value_heads": 8},
        ),
        ({"multi_query_attention": False, "multi_query_group_num": 1}, {}),
        ({"dim": 56, "n_heads": 4, "kv_lora_rank": 8}, {"hidden_size": 56, "num_attention_heads": 4}),
    ],
)
def test_families_have_their_own_keys(tmp_path: Path, config: Json, expected: Json) -> None:
    assert values(write_pack(tmp_path, {}, config)) == expected


def test_gguf_metadata_beats_the_config(tmp_path: Path) -> None:
    settings = {"embedding_length": 64, "attention.head_count": 4, "vision.block_count": 9}
    settings |= {"rope.freq_base": 12345.67, "tokenizer.ggml.tokens": [str(n) for n in range(2000)]}
    write_gguf(tmp_path / "model.gguf", {"token_embd.weight": (2000, 64)}, settings)
    write_json(tmp_path / "config.json", {"hidden_size": 128, "rope_theta": 12345.67})
    geometry = container(tmp_path)["geometry"]
    assert geometry["source"] == "gguf"
    assert geometry["inferred"] == ["num_key_value_heads", "head_dim"]
    assert geometry["missing"] == ["num_hidden_layers", "intermediate_size"]
    assert geometry["fields"]["vocab_size"]["value"] == 2000
    assert geometry["conflicts"] == [{"field": "hidden_size", "source": "config.json", "value": 128}]


def test_a_list_gives_each_layer_its_value(tmp_path: Path) -> None:
    geometry = container(write_pack(tmp_path, {}, {"num_key_value_heads": [0, 8, 0, 8]}))["geometry"]
    assert geometry["fields"]["num_key_value_heads"]["value"] == 8
    assert geometry["by_layer"] == {"num_key_value_heads": [0, 8, 0, 8]}
    assert geometry["inferred"] == []


def test_what_the_tensors_imply_never_becomes_a_field(tmp_path: Path) -> None:
    write_pack(tmp_path, llama(LAYER | {"self_attn.q_norm.weight": (16,)}), {"hidden_size": 64})
    geometry = container(tmp_path)["geometry"]
    assert geometry["implied"] == without(CONFIG, "rope_theta")
    assert geometry["missing"] == FIELDS[1:]


def test_a_user_can_add_an_alias(tmp_path: Path) -> None:
    write_pack(tmp_path, config={"text_config": {"stream_width": 64}})
    assert values(tmp_path) == {}
    assert values(tmp_path, rules=[USER_RULES]) == {"hidden_size": 64}
