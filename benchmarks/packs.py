"""How reading a pack scales, as ratios of CPU time taken in one run. Needs the `gguf` package."""

import functools
import json
import math
import resource
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gguf
import numpy as np

from ramekin import read_pack

EXPERTS = 128

Action = Callable[[], object]


def write_pack(folder: Path, tensors: int, hidden: int) -> Path:
    """A mixture of experts with this many tensors. The payload is a hole in a sparse file."""
    shapes: dict[str, list[int]] = {"model.embed_tokens.weight": [1000, hidden]}
    layers = 0
    while len(shapes) < tensors:
        layer = f"model.layers.{layers}"
        shapes |= {f"{layer}.self_attn.{part}_proj.weight": [hidden, hidden] for part in "qkvo"}
        shapes |= {f"{layer}.{part}_layernorm.weight": [hidden] for part in ("input", "post_attention")}
        for expert in range(EXPERTS):
            for part in ("gate", "up", "down"):
                shapes[f"{layer}.mlp.experts.{expert}.{part}_proj.weight"] = [hidden, hidden]
        layers += 1
    config = {"hidden_size": hidden, "intermediate_size": hidden, "num_hidden_layers": layers}
    config |= {"num_attention_heads": 8, "num_experts": EXPERTS, "vocab_size": 1000}
    return write_files(folder, dict(list(shapes.items())[:tensors]), config)


def write_unknown(folder: Path, tensors: int) -> Path:
    """The worst case: no two names share a pattern, and none has a role."""
    return write_files(folder, {f"net.part_{number}.mystery.weight": [8] for number in range(tensors)}, {})


def write_files(folder: Path, shapes: dict[str, list[int]], config: dict[str, int]) -> Path:
    header, end = {}, 0
    for name, shape in shapes.items():
        begin, end = end, end + 2 * math.prod(shape)
        header[name] = {"dtype": "BF16", "shape": shape, "data_offsets": [begin, end]}
    text = json.dumps(header).encode()
    folder.mkdir()
    with (folder / "model.safetensors").open("wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        file.truncate(8 + len(text) + end)
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def write_gguf(path: Path, tokens: int) -> Path:
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_embedding_length(8)
    writer.add_token_list([f"token{number}" for number in range(tokens)])
    writer.add_token_scores([0.0] * tokens)
    writer.add_tensor("token_embd.weight", np.zeros((tokens, 8), np.float16))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def describing(path: Path) -> Action:
    return lambda: read_pack(path).summary()


def command(path: Path) -> Action:
    arguments = [sys.executable, "-m", "ramekin", "pack", "info", str(path), "--json"]
    return lambda: subprocess.run(arguments, stdout=subprocess.DEVNULL, check=True)


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def compare(title: str, slow: Action, base: Action, limit: float | None = None, rounds: int = 3) -> bool:
    """The two take turns, and the best time of each counts, so that a busy machine affects both alike."""
    best = [math.inf, math.inf]
    for _ in range(rounds):
        for position, action in enumerate((slow, base)):
            start = cpu_seconds()
            action()
            best[position] = min(best[position], cpu_seconds() - start)
    ratio = best[0] / best[1]
    target = f" (at most {limit:g})" if limit else ""
    print(f"{title}: {best[0]:.3f} s / {best[1]:.3f} s = {ratio:.3g}{target}")
    return limit is None or ratio <= limit


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        light, heavy = write_pack(root / "light", 1000, 64), write_pack(root / "heavy", 1000, 8192)
        sizes = [(pack / "model.safetensors").stat().st_size / 1e9 for pack in (heavy, light)]
        few, many = write_pack(root / "few", 10_000, 64), write_pack(root / "many", 100_000, 64)
        few_odd, many_odd = write_unknown(root / "few odd", 10_000), write_unknown(root / "many odd", 100_000)
        vocabulary = write_gguf(root / "model.gguf", 150_000)
        library = functools.partial(gguf.GGUFReader, vocabulary)
        read_pack(light)  # loads the rules
        payloads = f"payload of {sizes[0]:.0f} GB / {sizes[1]:.3f} GB"
        met = [
            compare(f"read_pack, {payloads}", describing(heavy), describing(light), 1.2, rounds=9),
            compare("pack info, 100,000 tensors / 10,000", command(many), command(few), 12),
            compare("pack info, the same with unrelated names", command(many_odd), command(few_odd), 12),
            # With no start-up to dilute it, this ratio also shows the tables outgrowing the CPU's caches.
            compare("read_pack, 100,000 tensors / 10,000", describing(many), describing(few)),
            compare("read_pack, the same with unrelated names", describing(many_odd), describing(few_odd)),
            compare(
                "150,000 tokens, read_pack / gguf.GGUFReader", describing(vocabulary), library, 1, rounds=1
            ),
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
