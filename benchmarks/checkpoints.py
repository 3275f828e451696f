"""Compares Ramekin's table of well-known checkpoints with their configs on the Hugging Face Hub.

Run it with a Python that has huggingface_hub. `--add NAME...` writes those checkpoints into the table.
"""

import argparse
import json
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download

TABLE = Path(__file__).parents[1] / "api/reading/data/checkpoints.json"
KEPT = {
    *("model_type", "torch_dtype", "vocab_size", "hidden_size", "dim", "n_embd", "d_model", "hidden_sizes"),
    *("num_hidden_layers", "n_layers", "n_layer", "num_layers", "encoder_layers", "decoder_layers"),
    *(
        "num_attention_heads",
        "n_heads",
        "n_head",
        "num_heads",
        "encoder_attention_heads",
        "num_key_value_heads",
    ),
    *("intermediate_size", "hidden_dim", "d_ff", "max_position_embeddings", "n_positions", "num_mel_bins"),
    *("image_size", "patch_size", "num_channels", "projection_dim", "text_config", "vision_config"),
}


def sizes(config):
    kept = {key: sizes(x) if isinstance(x, dict) else x for key, x in config.items() if key in KEPT and x}
    return kept | {"num_labels": len(config["id2label"])} if config.get("id2label") else kept


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", nargs="+", default=[], metavar="NAME")
    added, table, differing = parser.parse_args().add, json.loads(TABLE.read_text()), 0
    for name in added or list(table):
        try:
            real = sizes(json.loads(Path(hf_hub_download(name, "config.json")).read_text()))
        except OSError as error:
            print(f"skipped {name}: {type(error).__name__}")
            continue
        if added:
            table[name] = real
        elif table[name] != real:
            differing += 1
            print(f"{name} is {real}")
    if added:
        rows = (f"{json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(table.items()))
        TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")
    print(f"{len(table)} checkpoints, {differing} differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
