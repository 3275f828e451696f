"""Small packs for tests. Payloads are holes in sparse files, and every solve checks the invariants."""

import json
import math
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from ramekin import read_pack
from ramekin.npu.header import DTYPE_BITS
from ramekin.packs import PackResult

Shape = tuple[int, ...]
Tensors = Mapping[str, Shape | tuple[str, Shape]]
Json = dict[str, Any]

USER_RULES = Path(__file__).with_name("user_rules.dl")

CONFIG: Json = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "vocab_size": 320,
    "intermediate_size": 160,
    "head_dim": 16,
    "rope_theta": 10000.0,
}
FIELDS = list(CONFIG)
LAYER: dict[str, Shape] = {
    "input_layernorm.weight": (64,),
    "self_attn.q_proj.weight": (64, 64),
    "self_attn.k_proj.weight": (32, 64),
    "self_attn.v_proj.weight": (32, 64),
    "self_attn.o_proj.weight": (64, 64),
    "post_attention_layernorm.weight": (64,),
    "mlp.gate_proj.weight": (160, 64),
    "mlp.up_proj.weight": (160, 64),
    "mlp.down_proj.weight": (64, 160),
}


def llama(layer: Tensors = LAYER, layers: int = 2) -> Json:
    """The tensors of a model that CONFIG describes."""
    return {
        "model.embed_tokens.weight": (320, 64),
        **stacked("model.layers", layer, layers),
        "model.norm.weight": (64,),
        "lm_head.weight": (320, 64),
    }


def stacked(stack: str, layer: Tensors, layers: int = 2) -> Json:
    return {f"{stack}.{index}.{name}": shape for index in range(layers) for name, shape in layer.items()}


def without(mapping: Mapping[str, Any], *parts: str) -> Json:
    return {key: value for key, value in mapping.items() if not any(part in key for part in parts)}


def header_of(tensors: Tensors) -> Json:
    header, end = {}, 0
    for name, spec in tensors.items():
        dtype, shape = spec if spec and isinstance(spec[0], str) else ("BF16", spec)
        begin, end = end, end + math.prod(shape) * DTYPE_BITS[dtype] // 8
        header[name] = {"dtype": dtype, "shape": list(shape), "data_offsets": [begin, end]}
    return header


def write_header(path: Path, header: Json, payload: int | None = None) -> Path:
    if payload is None:
        payload = max(
            (entry["data_offsets"][1] for entry in without(header, "__metadata__").values()), default=0
        )
    text = json.dumps(header).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        file.truncate(8 + len(text) + payload)
    return path


def write_json(path: Path, value: object) -> Path:
    path.write_text(json.dumps(value))
    return path


def write_pack(
    folder: Path,
    tensors: Tensors | None = None,
    config: Json | None = None,
    dims: object = None,
    name: str = "",
) -> Path:
    metadata = {} if dims is None else {"__metadata__": {"format": "q4nx", "dims": dims}}
    name = name or ("model.safetensors" if dims is None else "model.qnx")
    write_header(folder / name, metadata | header_of(llama() if tensors is None else tensors))
    if config is not None:
        write_json(folder / "config.json", config)
    return folder


def write_index(folder: Path, weight_map: Mapping[str, str], **metadata: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return write_json(
        folder / "model.safetensors.index.json", {"metadata": metadata, "weight_map": weight_map}
    )


def write_gguf(
    path: Path, tensors: Mapping[str, Shape], settings: Json, architecture: str = "llama", **options: Any
) -> Path:
    """Written by the real `gguf` package. Keys other than the tokenizer's get the architecture's prefix."""
    writer = gguf.GGUFWriter(path, architecture, **options)
    for key, value in settings.items():
        full = key if key.startswith("tokenizer.") else f"{architecture}.{key}"
        {int: writer.add_uint32, float: writer.add_float32, list: writer.add_array}[type(value)](full, value)
    for name, shape in tensors.items():
        writer.add_tensor(name, np.zeros(shape, np.float16))
    finish_gguf(writer)
    return path


def finish_gguf(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def solved(path: Path, **options: Any) -> PackResult:
    result = read_pack(path, **options)
    invariants = [name for name in result.solver.program.outputs if name.startswith("broken_")]
    assert invariants
    assert {name: rows for name in invariants if (rows := result.solver.rows(name))} == {}
    return result


def container(path: Path) -> Json:
    return solved(path).summary()["container"]


def values(path: Path, **options: Any) -> Json:
    fields = solved(path, **options).summary()["container"]["geometry"]["fields"]
    return {field: answer["value"] for field, answer in fields.items()}


def findings(path: Path, severity: str | None = None) -> list[tuple[str, str]]:
    """Codes and messages, leaving out the absent fields, which most small packs have."""
    return [
        (code, message)
        for _, _, level, code, message in solved(path).rows("finding")
        if code != "geometry-missing" and severity in (None, level)
    ]


def codes(path: Path, severity: str | None = None) -> set[str]:
    return {code for code, _ in findings(path, severity)}


def roles(folder: Path, names: Iterable[str], config: Json | None = None, **options: Any) -> Json:
    result = solved(write_pack(folder, dict.fromkeys(names, (4,)), config), **options)
    return {tensor["name"]: tensor["role"] for tensor in result.summary(tensors=True)["tensors"]}
