"""Find the files that make up a pack."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ramekin.npu.header import PackError

INDEX_SUFFIX = ".safetensors.index.json"
NPU2_SUFFIXES = (".qnx", ".q4nx")
CONTAINER_SUFFIXES = (*NPU2_SUFFIXES, ".safetensors", ".gguf")
PACK_SUFFIXES = (*CONTAINER_SUFFIXES, INDEX_SUFFIX)
# A folder that has one of the above may hold the same model in these formats too.
OTHER_SUFFIXES = (".bin.index.json", ".bin", ".pt", ".pth", ".ckpt", ".keras", ".h5", ".npz", ".onnx")
PIPELINE_INDEX = "model_index.json"
MAX_PARTS = 10_000

_PREFERRED = ("model.qnx", "model.q4nx", "model.safetensors", "model" + INDEX_SUFFIX)
_SIDECAR = re.compile(r"mmproj|^mtp-|^adapter_model|^(vision|audio)_weight")
_TRAINING_STATE = re.compile(r"(training_args|optimizer|scheduler|scaler|rng_state(_[0-9]+)?|tokenizer)\.")
_PART = re.compile(r"(?P<stem>.*[-_])(?P<number>[0-9]{3,6})-of-(?P<count>[0-9]{3,6})(?P<suffix>\.\w+)")


def model_files(folder: Path) -> list[Path]:
    """The containers and indexes directly in a folder, the likeliest to be the model first."""
    files = [path for path in folder.iterdir() if not path.name.startswith(".") and not path.is_dir()]
    containers = [path for path in files if path.name.lower().endswith(PACK_SUFFIXES)]
    others = [
        path for path in files if path.name.endswith(OTHER_SUFFIXES) and not _TRAINING_STATE.match(path.name)
    ]
    # Of the other formats, only the first that is there.
    formats = ([path for path in others if path.name.endswith(suffix)] for suffix in OTHER_SUFFIXES)
    return sorted(containers or next(filter(None, formats), []), key=_preference)


def components(folder: Path) -> list[Path]:
    """The folders of the models in a pipeline of diffusers."""
    if not os.path.lexists(folder / PIPELINE_INDEX):
        return []
    return sorted(path for path in folder.iterdir() if path.is_dir() and model_files(path))


def _preference(path: Path) -> tuple[int, bool, bool, str]:
    rank = _PREFERRED.index(path.name) if path.name in _PREFERRED else len(_PREFERRED)
    return rank, is_sidecar(path), not path.name.endswith(INDEX_SUFFIX), path.name


def is_sidecar(path: Path) -> bool:
    """Whether a file holds a tower or an adapter for a model in another file."""
    return _SIDECAR.search(path.name) is not None


def part_names(name: str) -> list[str]:
    """All the parts of a file named like `model-00002-of-00003.gguf`; any other file is its only part."""
    match = _PART.fullmatch(name)
    if not match or not 1 <= int(match["number"]) <= int(match["count"]) <= MAX_PARTS:
        return [name]
    return [
        f"{match['stem']}{number:0{len(match['number'])}}-of-{match['count']}{match['suffix']}"
        for number in range(1, int(match["count"]) + 1)
    ]


def shard_path(folder: Path, name: str) -> Path:
    """Where an index's shard lies. An index comes with the download, so it may not leave the pack."""
    # Windows' rules are the stricter ones: they also know drives and backslashes.
    spelled = PureWindowsPath(name)
    if spelled.anchor or ".." in spelled.parts or "\0" in name:
        raise PackError("the index points outside its pack")
    path = folder / name
    target, home = Path(os.path.realpath(path)), Path(os.path.realpath(folder))
    # A Hugging Face cache links snapshots/REVISION/NAME to blobs/HASH.
    allowed = [home, *(parent / "blobs" for parent in home.parents[:4])]
    if not any(target.is_relative_to(os.path.realpath(place)) for place in allowed):
        raise PackError("the index points outside its pack, through a symbolic link")
    return path


def find_packs(root: Path) -> Iterator[Path]:
    """Every pack at or below a folder: a folder that holds one model, or a file where it holds several."""
    seen = set()
    for place, folders, _ in os.walk(root, followlinks=True):
        if (real := os.path.realpath(place)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = model_files(Path(place))
        models = {part_names(path.name)[0]: path for path in reversed(files) if not is_sidecar(path)}
        if len(models) > 1 and files[0].name not in _PREFERRED and not files[0].name.endswith(INDEX_SUFFIX):
            yield from sorted(models.values())
        elif files:
            yield Path(place)
