"""The readers against the real libraries, and files against their headers and indexes."""

import os
import struct
from pathlib import Path

import gguf
import numpy as np
import pytest
from safetensors.numpy import save_file

from ramekin import read_pack
from ramekin.errors import InputError
from ramekin.npu.gguf_reader import GGML_TYPES

from .builders import (
    CONFIG,
    codes,
    container,
    findings,
    finish_gguf,
    header_of,
    llama,
    solved,
    stacked,
    write_gguf,
    write_header,
    write_index,
    write_json,
    write_pack,
)

SHARDS = [f"model-0000{number}-of-00002.safetensors" for number in (1, 2)]
WEIGHT_MAP = {name: SHARDS[position % 2] for position, name in enumerate(llama())}


def write_shards(folder: Path) -> Path:
    write_index(folder, WEIGHT_MAP)
    write_json(folder / "config.json", CONFIG)
    for shard in SHARDS:
        arrays = {name: np.zeros(llama()[name], np.float16) for name in llama() if WEIGHT_MAP[name] == shard}
        save_file(arrays, folder / shard)
    return folder


def test_a_file_from_the_safetensors_library(tmp_path: Path) -> None:
    arrays = {"é": np.zeros((3, 2), np.float32), "none": np.zeros((0, 4), np.int8), "one": np.zeros((), bool)}
    save_file(arrays, tmp_path / "weights.safetensors", {"format": "pt"})
    assert solved(tmp_path).rows("pack_tensor") == [
        ("none", "I8", "(0, 4)", 0, "weights.safetensors"),
        ("one", "BOOL", "()", 1, "weights.safetensors"),
        ("é", "F32", "(3, 2)", 24, "weights.safetensors"),
    ]
    assert codes(tmp_path) == set()


@pytest.mark.parametrize("given", ["", "config.json", "model.safetensors.index.json", SHARDS[1]])
def test_any_file_of_a_sharded_pack_leads_to_all_of_it(tmp_path: Path, given: str) -> None:
    assert container(write_shards(tmp_path) / given)["tensors"] == len(llama())
    assert findings(tmp_path / given) == []


@pytest.mark.parametrize("endianess", gguf.GGUFEndian)
def test_every_type_agrees_with_the_gguf_library(tmp_path: Path, endianess: gguf.GGUFEndian) -> None:
    writer = gguf.GGUFWriter(tmp_path / "model.gguf", "llama", endianess=endianess)
    writer.add_custom_alignment(64)
    writer.add_array("nested", [[1, 2], [3]])
    for kind in map(gguf.GGMLQuantizationType, GGML_TYPES):
        writer.add_tensor(kind.name, np.zeros((3, gguf.GGML_QUANT_SIZES[kind][1]), np.uint8), raw_dtype=kind)
    finish_gguf(writer)
    assert solved(tmp_path).rows("pack_tensor") == sorted(
        (t.name, t.tensor_type.name, str(tuple(t.shape.tolist()[::-1])), t.n_bytes, "model.gguf")
        for t in gguf.GGUFReader(tmp_path / "model.gguf").tensors
    )
    assert codes(tmp_path, "error") == set()


def test_gguf_version_2_is_read_and_1_is_refused(tmp_path: Path) -> None:
    path = write_gguf(tmp_path / "model.gguf", {"output_norm.weight": (8,)}, {})
    data = path.read_bytes()
    path.write_bytes(data[:4] + struct.pack("<I", 2) + data[8:])
    assert container(path)["format"] == "gguf (model.gguf)"
    path.write_bytes(data[:4] + struct.pack("<I", 1) + data[8:])
    with pytest.raises(InputError, match="GGUF version 1 is not supported"):
        read_pack(path)


def test_a_split_gguf_is_read_whole_and_misses_a_part(tmp_path: Path) -> None:
    tensors = stacked("blk", {"attn_q.weight": (8, 8)}, 4)
    write_gguf(tmp_path / "m.gguf", tensors, {"block_count": 4}, split_max_tensors=2, small_first_shard=True)
    assert container(tmp_path / "m-00002-of-00003.gguf")["geometry"]["source"] == "gguf"
    assert container(tmp_path)["tensors"] == 4
    assert findings(tmp_path, "error") == []
    (tmp_path / "m-00003-of-00003.gguf").unlink()
    assert findings(tmp_path, "error") == [("absent-shard", "shard m-00003-of-00003.gguf is absent")]


def test_sizes_are_64_bit(tmp_path: Path) -> None:
    write_header(tmp_path / "model.qnx", header_of({"wte.weight": (1 << 33, 3)}), payload=0)
    assert container(tmp_path)["payload_bytes"] == 6 << 33
    assert container(tmp_path)["geometry"]["implied"]["vocab_size"] == 1 << 33


@pytest.mark.parametrize(
    ("offsets", "payload", "code", "words"),
    [
        ([10, 18], 18, "offset-gap", "b starts at offset 10, but the data after a starts at 8"),
        ([4, 12], 12, "offset-overlap", "b starts at offset 4"),
        ([8, 14], 14, "bad-offsets", "span 6 bytes, but BF16 (4,) needs 8"),
        ([8, 16], 15, "truncated", "b ends at offset 16, but model.qnx is truncated to 15 bytes"),
        ([8, 16], 17, "trailing-bytes", "holds 17 bytes of data, but its tensors end at offset 16"),
    ],
)
def test_bad_offsets(tmp_path: Path, offsets: list[int], payload: int, code: str, words: str) -> None:
    header = header_of({"a": (4,), "b": (4,)})
    header["b"]["data_offsets"] = offsets
    ((found, message),) = findings(write_header(tmp_path / "model.qnx", header, payload), "error")
    assert found == code
    assert words in message


def test_a_truncated_gguf_payload(tmp_path: Path) -> None:
    path = write_gguf(tmp_path / "model.gguf", {"output.weight": (8, 8)}, {})
    os.truncate(path, path.stat().st_size - 1)
    assert codes(path, "error") == {"truncated"}


def test_a_name_given_twice(tmp_path: Path) -> None:
    path = write_header(tmp_path / "model.safetensors", header_of({"one": (4,), "two": (4,)}))
    path.write_bytes(path.read_bytes().replace(b"two", b"one"))
    assert codes(path, "error") == {"duplicate-tensor"}


def test_an_unknown_dtype_is_only_a_warning(tmp_path: Path) -> None:
    header = {"norm.weight": {"dtype": "F3", "shape": [8], "data_offsets": [0, 3]}}
    assert codes(write_header(tmp_path / "model.safetensors", header), "warning") == {"unknown-dtype"}


def test_an_index_without_its_shards_still_describes_the_model(tmp_path: Path) -> None:
    write_index(tmp_path, WEIGHT_MAP)
    write_json(tmp_path / "config.json", CONFIG)
    assert container(tmp_path)["note"] == "geometry from config.json; every tensor has a known role"
    assert (
        findings(tmp_path)
        == findings(tmp_path, "error")
        == [("absent-shard", f"shard {shard} is absent") for shard in SHARDS]
    )


def test_a_shard_that_is_an_lfs_pointer(tmp_path: Path) -> None:
    (write_shards(tmp_path) / SHARDS[0]).write_text("version https://git-lfs.github.com/spec/v1\n")
    ((code, message),) = findings(tmp_path)
    assert code == "unreadable-file"
    assert "Git LFS pointer" in message


def test_an_index_against_its_shards(tmp_path: Path) -> None:
    wrong = WEIGHT_MAP | {"mtp.fc.weight": SHARDS[0], "model.embed_tokens.weight": SHARDS[1]}
    del wrong["lm_head.weight"]
    write_index(write_shards(tmp_path), wrong, total_size=5)
    errors = " ".join(message for _, message in findings(tmp_path, "error"))
    assert f"places mtp.fc.weight in {SHARDS[0]}, but no shard holds it" in errors
    assert f"model.embed_tokens.weight is in {SHARDS[0]}, but" in errors
    assert codes(tmp_path, "warning") == {"not-indexed", "index-size"}


def test_shards_are_read_although_their_index_is_broken(tmp_path: Path) -> None:
    (write_shards(tmp_path) / "model.safetensors.index.json").write_text("{")
    assert container(tmp_path)["tensors"] == len(llama())
    assert codes(tmp_path) == {"unreadable-file"}


def test_a_second_model_in_the_folder_is_mentioned(tmp_path: Path) -> None:
    write_gguf(write_pack(tmp_path, config=CONFIG) / "model.gguf", {}, {})
    assert findings(tmp_path) == [
        ("unread-file", "model.gguf is no part of model.safetensors and was not read")
    ]


@pytest.mark.parametrize("way", ["parent", "absolute", "link", "backslash"])
def test_an_index_cannot_point_outside_its_pack(tmp_path: Path, way: str) -> None:
    outside = write_header(tmp_path / "secret.safetensors", header_of({"secret": (4,)}))
    names = {"parent": f"../{outside.name}", "absolute": str(outside), "backslash": f"..\\{outside.name}"}
    pack = write_index(tmp_path / "pack", {"wte.weight": names.get(way, "link.bin")}).parent
    (pack / "link.bin").symlink_to(outside)
    assert [row[0] for row in solved(pack).rows("pack_tensor")] == ["wte.weight"]
    assert codes(pack, "error") == {"index-outside"}


def test_the_links_of_a_hugging_face_cache_work(tmp_path: Path) -> None:
    blobs, snapshot = write_shards(tmp_path / "blobs"), tmp_path / "snapshots" / "revision"
    snapshot.mkdir(parents=True)
    for number, file in enumerate(sorted(blobs.iterdir())):
        file.rename(blobs / f"hash{number}")
        (snapshot / file.name).symlink_to(f"../../blobs/hash{number}")
    assert findings(snapshot) == []
    assert container(snapshot)["dtypes"] == {"F16": len(llama())}
