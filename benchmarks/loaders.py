"""Compare `pack check` with what transformers does, on tiny models that are damaged in seeded ways.

    PYTHON_WITH_TRANSFORMERS benchmarks/loaders.py make FOLDER [--seed N] [--each N] [--auto CLASS FAMILY ...]
    python benchmarks/loaders.py score FOLDER

A load counts as refused if it raises, or if it leaves a weight at its random start.
"""

import argparse
import json
import random
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import Any

FAMILIES = {
    "AutoModelForCausalLM": """llama mistral mixtral qwen2 qwen3 qwen2_moe qwen3_moe gemma gemma2 phi phi3
        gemma3_text olmo olmo2 olmoe granite cohere starcoder2 stablelm smollm3 gpt2 gpt_neo gpt_bigcode opt
        bloom gpt_neox gptj falcon mpt codegen glm glm4 exaone4 helium phimoe granitemoe cohere2 arcee
        ernie4_5 seed_oss olmo3 gpt_oss""",
    "AutoModelForMaskedLM": "bert roberta xlm-roberta distilbert electra mpnet",
    "AutoModelForSeq2SeqLM": "t5 mt5 bart mbart",
    "AutoModelForImageClassification": "vit deit",
}
# Each size under the names that configs have for it. No two are alike, so that none can stand in for another.
TINY = {
    64: "hidden_size d_model n_embd dim embedding_size word_embed_proj_dim",
    96: "intermediate_size n_inner d_ff ffn_dim hidden_dim encoder_ffn_dim decoder_ffn_dim",
    40: "moe_intermediate_size",
    72: "shared_expert_intermediate_size",
    2: """num_hidden_layers n_layer n_layers num_layers num_decoder_layers encoder_layers decoder_layers
        num_key_value_heads num_experts_per_tok""",
    4: """num_attention_heads n_head n_heads num_heads encoder_attention_heads decoder_attention_heads
        num_local_experts num_experts rotary_dim""",
    16: "head_dim d_kv patch_size",
    120: "vocab_size",
    48: "max_position_embeddings n_positions image_size",
}
SIZES = {key: size for size, keys in TINY.items() for key in keys.split()}
UNSHAPED = {"num_experts_per_tok", "rotary_dim"}
Tensors = dict[str, Any]


def save_healthy(transformers: Any, maker: Any, family: str, folder: Path) -> None:
    stated = transformers.AutoConfig.for_model(family).to_dict()
    sizes: dict[str, Any] = {key: size for key, size in SIZES.items() if key in stated}
    sizes |= {key: 1 for key in stated if key.endswith("_token_id")}
    sizes["architectures"] = []
    if family == "gpt_neo":
        sizes["attention_types"] = [[["global", "local"], 1]]
    if stated.get("multi_query") or family == "gpt_bigcode":
        sizes.pop("num_key_value_heads", None)
    maker.from_config(transformers.AutoConfig.for_model(family, **sizes)).save_pretrained(folder)


def damage(config: dict[str, Any], tensors: Tensors, chance: random.Random) -> str:
    """Changes one of them, and says how."""
    key = chance.choice(sorted(key for key in SIZES if config.get(key) and key not in UNSHAPED))
    name = chance.choice(sorted(tensors))
    match chance.choice(["scale", "scale", "step", "unstate", "tie", "drop", "resize", "resize", "add"]):
        case "scale":
            config[key] = int(config[key] * chance.choice([0.5, 2]))
        case "step":
            config[key] += chance.choice([-1, 1]) * (1 if config[key] < 8 else 8)
        case "unstate" if "num_key_value_heads" in config:
            del config["num_key_value_heads"]
            return "config without num_key_value_heads"
        case "tie":
            key = "tie_word_embeddings"
            config[key] = False
        case "drop" | "unstate":
            del tensors[name]
            return f"without {name}"
        case "resize":
            shape = list(tensors[name].shape)
            axis = chance.randrange(len(shape))
            shape[axis] = chance.choice([shape[axis] * 2, shape[axis] + 8])
            tensors[name] = tensors[name].new_zeros(shape)
            return f"{name} as {tuple(shape)}"
        case _:
            tensors["value_head.weight"] = tensors[name].new_zeros(1, 64)
            return "with value_head.weight"
    return f"{key} {config[key]}"


def refusal(maker: Any, folder: Path) -> str:
    try:
        _, report = maker.from_pretrained(folder, output_loading_info=True)
    except Exception as error:  # A loader refuses with whatever class it likes.
        return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
    return f"missing {sorted(report['missing_keys'])[0]}" if report["missing_keys"] else ""


def make(folder: Path, seed: int, each: int, chosen: dict[str, str]) -> None:
    sys.modules["torchvision"] = None  # type: ignore[assignment]  # No load needs it, and its build may not fit.
    import transformers
    from safetensors.torch import load_file, save_file

    transformers.logging.set_verbosity_error()
    verdicts = []
    for auto, families in chosen.items():
        maker = getattr(transformers, auto)
        for family in families.split():
            healthy, chance = folder / family / "0", random.Random(f"{seed} {family}")
            try:
                save_healthy(transformers, maker, family, healthy)
            except (ValueError, AssertionError, TypeError, AttributeError, RuntimeError):
                print(f"skipped {family}: {auto} builds no tiny model of it")
                continue
            verdicts.append((f"{family}/0", "", refusal(maker, healthy)))
            for number in range(1, each + 1):
                pack = shutil.copytree(healthy, folder / family / str(number), dirs_exist_ok=True)
                config = json.loads((healthy / "config.json").read_text())
                tensors = load_file(healthy / "model.safetensors")
                change = damage(config, tensors, chance)
                (pack / "config.json").write_text(json.dumps(config))
                save_file(tensors, pack / "model.safetensors", {"format": "pt"})
                verdicts.append((f"{family}/{number}", change, refusal(maker, pack)))
    (folder / "verdicts.json").write_text(json.dumps(verdicts))


def score(folder: Path) -> None:
    import ramekin

    counts: Counter[str] = Counter()
    for name, change, refused in json.loads((folder / "verdicts.json").read_text()):
        findings = ramekin.read_pack(folder / name).rows("finding")
        severities = {severity for _, _, severity, _, _ in findings}
        agrees = ("error" in severities) == bool(refused)
        counts.update({"packs": 1, "agree": agrees, "refused": bool(refused), "healthy": not change})
        counts["false errors"] += not agrees and not refused
        counts["healthy with a finding"] += not change and bool(findings)
        if not agrees or (findings and not change):
            print(name, change or "healthy", refused or "loads", *(row[3:] for row in findings[:2]), sep="\t")
    print(", ".join(f"{total} {what}" for what, total in counts.items()))
    print(f"{counts['agree'] / counts['packs']:.1%} agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["make", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=12, help="damaged packs for each family")
    parser.add_argument(
        "--auto", nargs="+", metavar="WORD", help="another Auto class, and its families if any"
    )
    options = parser.parse_args()
    if options.step == "make":
        auto, *families = options.auto or [""]
        chosen = {auto: " ".join(families or FAMILIES.values())} if auto else FAMILIES
        make(options.folder, options.seed, options.each, chosen)
    else:
        score(options.folder)


if __name__ == "__main__":
    main()
