"""Score `ramekin pack info --json` on real model headers. Needs the `gguf` package.

    packs.py HEADERS [--require PERCENT] [--whole PACKS] [--write FOLDER]

Each HEADERS/NAME.json becomes a pack whose payload is a hole in a sparse file. A header of format
"index" becomes an index file with no shards, as after a clone without large files. Under "expect"
are geometry values (null: nothing may be reported) and a sample of roles, both model-labelled.
A complete pack must get no error, and must get one once its config doubles hidden_size.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import gguf


def write_sparse(path: Path, header: bytes, payload: int) -> None:
    with path.open("wb") as file:
        file.write(header)
        file.truncate(len(header) + payload)


def write_safetensors(path: Path, tensors: dict[str, Any], metadata: dict[str, Any] | None) -> None:
    header: dict[str, Any] = {"__metadata__": metadata} if metadata else {}
    end = 0
    for name, tensor in tensors.items():
        bits = re.search(r"\d+", tensor["dtype"])
        size = math.prod(tensor["shape"]) * (int(bits[0]) // 8 if bits else 1)
        header[name] = tensor | {"data_offsets": [end, end + size]}
        end += size
    text = json.dumps(header).encode()
    write_sparse(path, struct.pack("<Q", len(text)) + text, end)


def gguf_value(value: Any) -> tuple[int, bytes]:
    match value:
        case bool():
            return 7, struct.pack("<?", value)
        case int():
            return (4, struct.pack("<I", value)) if 0 <= value < 1 << 32 else (11, struct.pack("<q", value))
        case float():
            return 6, struct.pack("<f", value)
        case list():
            items = [gguf_value(item) for item in value]
            return 9, struct.pack("<IQ", items[0][0] if items else 4, len(items)) + b"".join(
                b for _, b in items
            )
    return 8, struct.pack("<Q", len(value.encode())) + value.encode()


def write_gguf(path: Path, tensors: dict[str, Any], metadata: dict[str, Any]) -> None:
    header = b"GGUF" + struct.pack("<IQQ", 3, len(tensors), len(metadata))
    for key, value in metadata.items():
        kind, body = gguf_value(float(value) if "freq_base" in key else value)
        header += gguf_value(key)[1] + struct.pack("<I", kind) + body
    end = 0
    for name, tensor in tensors.items():
        shape, kind = tensor["shape"], gguf.GGMLQuantizationType[tensor["dtype"]]
        elements, size = gguf.GGML_QUANT_SIZES[kind]
        header += gguf_value(name)[1] + struct.pack(f"<I{len(shape)}QIQ", len(shape), *shape, kind, end)
        end += -(-(math.prod(shape) // elements * size) // 32) * 32
    write_sparse(path, header + bytes(-len(header) % 32), end)


def write_pack(folder: Path, pack: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if pack["config"]:
        (folder / "config.json").write_text(json.dumps(pack["config"]))
    if pack["format"] == "gguf":
        write_gguf(folder / "model.gguf", pack["tensors"], pack["metadata"] or {})
    elif pack["format"] == "index":
        index = {"weight_map": dict.fromkeys(pack["tensors"], "model-00001-of-00001.safetensors")}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    else:
        write_safetensors(folder / "model.safetensors", pack["tensors"], pack["metadata"])


def info(folder: Path) -> dict[str, Any]:
    command = [sys.executable, "-m", "ramekin", "pack", "info", str(folder), "--json", "--tensors"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if not done.stdout.startswith("{"):
        sys.exit(f"{folder.name}: no JSON from pack info: {done.stderr.strip()[-150:]}")
    return json.loads(done.stdout)


def errors(answer: dict[str, Any]) -> list[dict[str, Any]]:
    return [finding for finding in answer["findings"] if finding["severity"] == "error"]


def score(folder: Path, pack: dict[str, Any], counts: Counter[str]) -> None:
    def check(kind: str, subject: str, got: object, expected: object) -> None:
        counts[kind] += 1
        counts[f"{kind} right"] += got == expected
        if got != expected:
            print(f"{kind}\t{folder.name}\t{subject}: {got!r}, expected {expected!r}")

    write_pack(folder, pack)
    answer = info(folder)
    geometry = answer["container"]["geometry"]
    values = geometry["implied"] | {name: field["value"] for name, field in geometry["fields"].items()}
    for name, expected in pack["expect"]["geometry"].items():
        check("geometry", name, values.get(name), expected)
    tensors = {tensor["name"]: tensor for tensor in answer["tensors"]}
    for name, role in pack["expect"]["roles"].items():
        index = re.search(r"\.(\d+)\.", name)
        expected = {"role": role}
        if role not in ("vision", "mtp"):  # their layers are not the main model's
            expected["layer"] = int(index[1]) if index else None
        check("roles", name, {key: tensors.get(name, {}).get(key) for key in expected}, expected)
    counts["packs"] += 1
    counts["packs right"] += not answer["container"]["roles"]["unassigned"]
    if pack["format"] == "index":
        check("verdicts", "the absent shard is an error", bool(errors(answer)), True)
        return
    check("verdicts", "errors", errors(answer), [])
    if "hidden_size" in (pack["config"] or {}):
        write_pack(
            folder, pack | {"config": pack["config"] | {"hidden_size": 2 * pack["config"]["hidden_size"]}}
        )
        check("verdicts", "a doubled hidden_size is an error", bool(errors(info(folder))), True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("headers", type=Path)
    parser.add_argument("--require", type=float, default=0, help="exit 1 below this percentage right")
    parser.add_argument("--whole", type=int, default=0, help="exit 1 below this many packs with all roles")
    parser.add_argument("--write", type=Path, help="only write the packs into this folder")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(options.headers.glob("*.json")):
            if options.write:
                write_pack(options.write / path.stem, json.loads(path.read_text()))
            else:
                score(Path(scratch, path.stem), json.loads(path.read_text()), counts)
    if options.write:
        return 0
    kinds = ("geometry", "roles", "verdicts")
    shares = ", ".join(f"{kind} {counts[f'{kind} right']} of {counts[kind]}" for kind in kinds)
    print(f"{shares}; every tensor has a role in {counts['packs right']} of {counts['packs']} packs")
    right = all(100 * counts[f"{kind} right"] >= options.require * counts[kind] for kind in kinds)
    return 0 if counts and right and counts["packs right"] >= options.whole else 1


if __name__ == "__main__":
    sys.exit(main())
