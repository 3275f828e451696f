"""Files that are not what they should be get a message that names the cause, and never a crash."""

import json
import os
import random
import struct
from pathlib import Path

import pytest

from ramekin import read_pack
from ramekin.errors import InputError

from .builders import (
    CONFIG,
    LAYER,
    codes,
    container,
    header_of,
    llama,
    solved,
    values,
    write_gguf,
    write_header,
    write_json,
    write_pack,
)

LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
GGUF = b"GGUF" + struct.pack("<I", 3)
ONE_KEY = GGUF + struct.pack("<QQQ", 0, 1, 1) + b"k"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    2**24,
    2**36,
    2**56,
    2**70,
    1.5,
    1e308,
    "",
    "\ud800\n",
    [],
    [0],
    [-1, 2],
    {},
]


def framed(text: bytes) -> bytes:
    return struct.pack("<Q", len(text)) + text


BAD_FILES = [
    ("safetensors", b"", "empty"),
    ("safetensors", LFS, "Git LFS pointer"),
    ("gguf", LFS, "Git LFS pointer"),
    ("safetensors.index.json", LFS, "Git LFS pointer"),
    ("qnx", b"\n<!DOCTYPE html><title>404</title>", "HTML page"),
    ("gguf", b"<html>", "HTML page"),
    ("gguf", b'{"error": "gated"}', "JSON text"),
    ("safetensors", b"PK\x03\x04\0\0\0\0", "archive is damaged"),
    ("safetensors", b"\x10\0\0", "truncated"),
    ("safetensors", struct.pack("<Q", 500) + b"{", "truncated"),
    ("safetensors", struct.pack("<Q", 1 << 62) + b"{}", "absurd header length"),
    ("safetensors", framed(b"[]"), "not a JSON object"),
    ("safetensors", framed(b"[" * 100_000), "not valid JSON"),
    ("safetensors", framed(b'{"\xff": 1}'), "not valid JSON"),
    ("safetensors", framed(b'{"a": 1}'), "no dtype"),
    ("safetensors", framed(b'{"a": {"dtype": "U8", "shape": [-1]}}'), "negative or absurd shape"),
    ("safetensors", framed(b'{"a": {"dtype": "U8", "shape": []}}'), "data_offsets"),
    ("safetensors.index.json", b'{"weight_map": []}', "no weight_map"),
    ("safetensors.index.json", b'{"weight_map": {"a": 3}}', "no file name"),
    ("gguf", framed(b"{}"), "not GGUF"),
    ("gguf", GGUF + b"\1", "truncated"),
    ("gguf", GGUF + struct.pack("<QQ", 1 << 60, 0), "absurd tensor count"),
    ("gguf", GGUF + struct.pack("<QQ", 0, 1 << 60), "absurd key count"),
    ("gguf", GGUF + struct.pack("<QQQQ", 0, 1, 1 << 60, 0), "absurd string length"),
    ("gguf", ONE_KEY + struct.pack("<IIQ", 9, 8, 1 << 60), "absurd array length"),
    ("gguf", ONE_KEY + struct.pack("<IIQ", 9, 8, 2000) + b"\xff" * 16000, "truncated"),
    ("gguf", ONE_KEY + struct.pack("<I", 9) + struct.pack("<IQ", 9, 1) * 9, "nested"),
    ("gguf", ONE_KEY + struct.pack("<I", 99), "unknown type"),
]


@pytest.mark.parametrize(("suffix", "data", "cause"), BAD_FILES, ids=[cause for _, _, cause in BAD_FILES])
def test_the_message_names_the_file_and_the_cause(
    tmp_path: Path, suffix: str, data: bytes, cause: str
) -> None:
    (tmp_path / f"model.{suffix}").write_bytes(data)
    with pytest.raises(InputError) as caught:
        read_pack(tmp_path)
    file, _, message = str(caught.value).partition(": ")
    assert file == str(tmp_path / f"model.{suffix}")
    assert cause in message


def test_paths_that_hold_no_pack(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="no such file"):
        read_pack(tmp_path / "absent")
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(InputError, match=r"pytorch_model\.bin: the file is empty"):
        read_pack(tmp_path)
    (tmp_path / "model.gguf").symlink_to("nowhere")
    with pytest.raises(InputError, match="broken symbolic link"):
        read_pack(tmp_path)
    os.mkfifo(tmp_path / "model.qnx")
    with pytest.raises(InputError, match="not a regular file"):
        read_pack(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_saved_on_windows_reads_as_usual(tmp_path: Path, encoding: str) -> None:
    text = json.dumps(CONFIG | {"name": "café"}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (write_pack(tmp_path) / "config.json").write_bytes(text.encode(encoding))
    assert values(tmp_path) == CONFIG


@pytest.mark.parametrize("data", [b"", b'{"hidden_size": 64,', b"[]", LFS, b'{"a":' * 100_000])
def test_a_broken_config_is_a_finding_and_other_sources_answer(tmp_path: Path, data: bytes) -> None:
    (write_pack(tmp_path, dims=CONFIG) / "config.json").write_bytes(data)
    assert values(tmp_path) == CONFIG
    assert codes(tmp_path) == codes(tmp_path, "warning") == {"broken-config"}


def test_odd_names_survive(tmp_path: Path) -> None:
    names = ["a\tb\n", "#", "h.#.0.##", "...", "h.99999999999999999999.x", "h.٣.x", "\ud800", "nul\0"]
    unassigned = container(write_pack(tmp_path, dict.fromkeys(names, (1,))))["roles"]["unassigned"]
    assert unassigned == [name.replace("\ud800", "\\ud800") for name in names]


@pytest.mark.parametrize("suffix", ["gguf", "qnx"])
def test_fuzzed_bytes_give_a_result_or_a_message(tmp_path: Path, suffix: str) -> None:
    path = tmp_path / f"model.{suffix}"
    if suffix == "gguf":
        settings = {"block_count": 1, "rope.freq_base": 1e4, "tokenizer.ggml.tokens": ["a", "b"]}
        write_gguf(path, {"token_embd.weight": (2, 4), "blk.0.attn_q.weight": (4, 4)}, settings)
    else:
        write_pack(tmp_path, {"wte.weight": (2, 4), "h.0.ln_1.weight": (4,)}, dims={"hidden_size": 4})
    intact, chance, outcomes = path.read_bytes(), random.Random(7), set()
    for _ in range(200):
        data = bytearray(intact[: chance.choice([None, None, chance.randrange(len(intact))])])
        for _ in range(chance.randint(1, 3) if data else 0):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 255, ord("9"), chance.randrange(256)])
        path.write_bytes(data)
        try:
            json.dumps(solved(path).summary(tensors=True), allow_nan=False)
            outcomes.add("read")
        except InputError as error:
            assert str(error).isprintable()
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_fuzzed_settings_and_shapes_break_no_invariant(tmp_path: Path) -> None:
    chance = random.Random(11)
    keys = [*CONFIG, "num_experts", "kv_lora_rank", "v_head_dim", "num_nextn_predict_layers", "text_config"]
    keys += ["model_type", "multi_query", "expansion_ratio", "encoder_layers", "per_layer_config"]
    layer = LAYER | {
        "self_attn.qkv_proj.qweight": ("I32", (8, 128)),
        "mlp.experts.3.w1.weight": ("I8", (5, 5120)),
    }
    for _ in range(40):
        header = header_of(llama(layer))
        for entry in chance.sample(list(header.values()), 3):
            entry["shape"] = chance.choices([0, 1, 64, 5120, 2**14], k=chance.randrange(5))
        write_header(tmp_path / "model.qnx", header)
        write_json(
            tmp_path / "config.json",
            CONFIG | {key: chance.choice(ODD_VALUES) for key in chance.sample(keys, 4)},
        )
        geometry = container(tmp_path)["geometry"]
        assert len(geometry["fields"]) + len(geometry["missing"]) == 8
        assert all(answer["value"] > 0 for answer in geometry["fields"].values())
