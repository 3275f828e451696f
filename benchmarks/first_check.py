"""`ramekin check .` as a new user runs it, beside `import torch` and Pyrefly.

python benchmarks/first_check.py CHECKOUTS [OWNER+NAME]... --python FRAMEWORKS_PYTHON [--pyrefly "COMMAND"]

The rules are compiled beforehand. The first run finds nothing of the repository in the cache.
"""

import argparse
import json
import shlex
import statistics
import sys
from pathlib import Path

from scorers.product import without_drivers
from usage import Usage, empty_cache, measure

REPOSITORIES = (
    "Blealtan+efficient-kan",
    "abhimishra91+transformers-tutorials",
    "ashleve+lightning-hydra-template",
    "facebookresearch+segment-anything",
    "graykode+nlp-tutorial",
    "huggingface+diffusion-models-class",
    "jingyaogong+minimind",
    "karpathy+nanoGPT",
    "karpathy+nanochat",
    "lucidrains+denoising-diffusion-pytorch",
    "microsoft+Swin-Transformer",
    "openai+CLIP",
    "openai+whisper",
    "pytorch-labs+gpt-fast",
    "thuml+Time-Series-Library",
)
CHECK = [sys.executable, "-m", "ramekin", "check", ".", "--format", "json"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("names", nargs="*", default=REPOSITORIES)
    parser.add_argument("--python", required=True, help="a Python that has PyTorch")
    parser.add_argument("--pyrefly", type=shlex.split, help="the command that checks the working folder")
    options = parser.parse_args()
    torch = statistics.median(measure([options.python, "-c", "import torch"]).cpu for _ in range(5))
    print(f"import torch: {torch:.2f} CPU s")
    if not options.pyrefly:
        print("Pyrefly: skipped without --pyrefly")
    ratios = []
    with empty_cache():
        for name in options.names:
            if not (root := options.checkouts / name).is_dir():
                print(f"{name}: skipped, since it is not in {options.checkouts}")
                continue
            with without_drivers(root) as copy:
                first, again = check(CHECK, copy), check(CHECK, copy)
                peer = f"; Pyrefly {check(options.pyrefly, copy).cpu:.1f} CPU s" if options.pyrefly else ""
            ratios.append(first.cpu / torch)
            print(f"{name}: {first}, {ratios[-1]:.1f} times; again {again.clock:.2f} s{peer}")
            describe(json.loads(first.output))
    if ratios:
        print(f"times `import torch`: median {statistics.median(ratios):.1f}, most {max(ratios):.1f}")


def check(command: list[str], root: Path) -> Usage:
    return measure(command, folder=root, statuses=(0, 1))


def describe(answer: dict) -> None:
    seen = answer["coverage"]
    total, skipped = seen["checked"] + seen["unchecked"], len(seen["unreadable"])
    print(f"  {seen['checked']:,} of {total:,} operations checked, {skipped} files not read", flush=True)
    for found in answer["findings"]:
        print(f"  {found['file']}:{found['line']}: {found['severity']}: {found['message']}")


if __name__ == "__main__":
    main()
