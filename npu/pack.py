"""Read all the headers and configs of one pack. No payload byte is read."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ramekin.npu import discovery
from ramekin.npu.array_readers import HDF5_MAGIC, read_keras, read_npz
from ramekin.npu.gguf_reader import MAGIC, read_gguf
from ramekin.npu.header import Header, PackError, open_regular, refuse_impostor, tensor_name, valid_text
from ramekin.npu.onnx_reader import read_onnx
from ramekin.npu.safetensors_reader import read_safetensors
from ramekin.npu.settings import read_json_object
from ramekin.npu.torch_reader import read_torch

ZIP_MAGIC = b"PK\x03\x04"
CONFIG_FILES = ("config.json", "genai_config.json", "model_config.json", "params.json", "adapter_config.json")


@dataclass
class Pack:
    """What the files of a pack say, before any of it is interpreted. Files are named relative to it."""

    entry: str
    """The container or index through which the pack was read."""
    headers: dict[str, Header] = field(default_factory=dict)
    weight_map: dict[str, str] = field(default_factory=dict)
    """The shard in which the index places each tensor."""
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Nested settings under the name of their source: `dims`, `gguf`, `index` or a config file."""
    ties: dict[str, str] = field(default_factory=dict)
    """The stored tensor that stands for each name that was left out."""
    problems: list[tuple[str, str, str]] = field(default_factory=list)
    """Files that were not read: the file, the kind of problem, and its cause."""


def load_pack(path: Path) -> Pack:
    """Read a folder, or one container or index with the files that belong to it."""
    if not os.path.lexists(path):
        raise PackError(f"{path}: no such file or folder")
    if path.name in CONFIG_FILES and not path.is_dir():
        path = path.parent
    is_folder = path.is_dir()
    folder = path if is_folder else path.parent
    if is_folder and (components := discovery.components(folder)):
        return _unless_empty(_read_pipeline(components), folder)
    candidates = discovery.model_files(folder)
    if is_folder and not candidates:
        raise PackError(f"{path}: {_why_no_pack(path)}")
    pack = _unless_empty(_read_model(candidates[0] if is_folder else path, candidates), folder)
    _read_metadata(pack)
    _read_configs(pack, folder)
    if is_folder:
        known = {pack.entry, *pack.headers, *(file for file, _, _ in pack.problems)}
        names = [valid_text(file.name) for file in candidates]
        pack.problems += [(name, "unread", "") for name in names if name not in known]
    return pack


def read_header(path: Path) -> Header:
    """Read one container. Its first bytes decide the format, since a cache's blobs have no suffix."""
    with open_regular(path) as (file, size):
        start = file.read(256)
        file.seek(0)
        if start.startswith(MAGIC):
            return read_gguf(file, size)
        if start.startswith(HDF5_MAGIC) or (start.startswith(ZIP_MAGIC) and path.suffix == ".keras"):
            return read_keras(file)
        if start.startswith(ZIP_MAGIC) and path.suffix == ".npz":
            return read_npz(file)
        if start.startswith(ZIP_MAGIC) or _is_pickle(start):
            return read_torch(file)
        # A real header length ends in zero bytes, and its first bytes may spell anything.
        if start[4:8] != bytes(4):
            refuse_impostor(start)
            if start.lstrip().startswith(b"{") and b"\0" not in start:
                raise PackError("the file is JSON text, not a container; an error from a server may look so")
        if path.suffix == ".onnx":
            return read_onnx(file, size)
        if path.suffix in discovery.OTHER_SUFFIXES and start[8:9] != b"{":
            raise PackError(f"the file is damaged, or is no checkpoint: it starts with {start[:8]!r}")
        if path.suffix.lower() == ".gguf":
            cause = "is truncated" if size < len(MAGIC) else "is not GGUF"
            raise PackError(f"the file {cause}: it starts with {start[:4]!r}, not {MAGIC!r}")
        return read_safetensors(file, size)


def _is_pickle(start: bytes) -> bool:
    """The header length of safetensors may start alike. It ends in zero bytes, and JSON follows it."""
    return start[:1] == b"\x80" and (start[4:8] != bytes(4) or start[8:9] == b"\0")


def _why_no_pack(folder: Path) -> str:
    cause = "no checkpoint or container is in this folder"
    if any(child.is_dir() for child in folder.iterdir()):
        return f"{cause}; `ramekin pack census` finds the packs below it"
    return cause


def _unless_empty(pack: Pack, folder: Path) -> Pack:
    if pack.headers or pack.weight_map:
        return pack
    file, _, cause = min(pack.problems, key=lambda problem: problem[1] == "absent")
    raise PackError(f"{folder / file}: {cause}")


def _read_pipeline(components: list[Path]) -> Pack:
    """The tensors of all its models, each under its folder's name. No one geometry describes them."""
    whole = Pack(discovery.PIPELINE_INDEX)
    for folder in components:
        files, prefix = discovery.model_files(folder), valid_text(folder.name)
        part = _read_model(files[0], files)
        _read_configs(part, folder)
        for file, header in part.headers.items():
            entries = [entry._replace(name=f"{prefix}.{entry.name}") for entry in header.entries]
            whole.headers[f"{prefix}/{file}"] = replace(header, entries=entries)
        whole.problems += [(f"{prefix}/{file}", kind, cause) for file, kind, cause in part.problems]
    return whole


def _read_model(entry: Path, neighbours: list[Path]) -> Pack:
    problems = []
    if entry.name.endswith(".index.json"):
        pack = _read_index(entry)
        if pack.weight_map or not (rest := [file for file in neighbours if file.suffix == ".safetensors"]):
            return _read_shards(pack, entry.parent)
        # The index is broken, but the shards' own headers still say what they hold.
        entry, problems = rest[0], pack.problems
    elif entry.suffix == ".safetensors":
        for index in neighbours:
            if index.name.endswith(discovery.INDEX_SUFFIX):
                pack = _read_index(index)
                if entry.name in pack.weight_map.values():
                    return _read_shards(pack, entry.parent)
    names = discovery.part_names(entry.name)
    pack = Pack(valid_text(names[0]), problems=problems)
    if entry.stem == "model" and entry.suffix in discovery.NPU2_SUFFIXES:
        names += [
            file.name for file in neighbours if file.suffix == entry.suffix and discovery.is_sidecar(file)
        ]
    for name in names:
        _add_header(pack, name, entry.parent / name)
        if name == entry.name and len(names) > 1 and not pack.headers and entry.stem == "model":
            break  # a tower is no pack without its model
    return pack


def _read_index(path: Path) -> Pack:
    pack = Pack(valid_text(path.name))
    try:
        index = read_json_object(path)
        weight_map = index.get("weight_map")
        if not isinstance(weight_map, dict) or not weight_map:
            raise PackError("the index has no weight_map that names a tensor")
        for name, shard in weight_map.items():
            if not isinstance(shard, str) or not shard:
                raise PackError(f"the index gives no file name for tensor {name!r:.200}")
        pack.weight_map = {tensor_name(name): valid_text(shard) for name, shard in weight_map.items()}
    except PackError as error:
        pack.problems.append((pack.entry, "unreadable", str(error)))
        return pack
    if isinstance(index.get("metadata"), dict):
        pack.settings["index"] = index["metadata"]
    return pack


def _read_shards(pack: Pack, folder: Path) -> Pack:
    for name in sorted(set(pack.weight_map.values())):
        try:
            _add_header(pack, name, discovery.shard_path(folder, name))
        except PackError as error:
            pack.problems.append((name, "outside", str(error)))
    return pack


def _add_header(pack: Pack, name: str, path: Path) -> None:
    name = valid_text(name)
    if not os.path.lexists(path):
        pack.problems.append((name, "absent", "the file is absent"))
        return
    try:
        pack.headers[name] = read_header(path)
    except PackError as error:
        pack.problems.append((name, "unreadable", valid_text(str(error))))


def _read_metadata(pack: Pack) -> None:
    # Later parts repeat little, and a sidecar describes its own tower, so the first to speak is kept.
    for name, header in pack.headers.items():
        if name != pack.entry and discovery.is_sidecar(Path(name)):
            continue
        if header.format == "gguf":
            pack.settings.setdefault("gguf", header.metadata)
        elif isinstance(dims := header.metadata.get("dims"), dict):
            pack.settings.setdefault("dims", dims)
        # safetensors' own `save_model` notes here which names it has left out as ties.
        stored = {entry.name for entry in header.entries}
        pack.ties |= header.ties | {
            valid_text(key): x for key, x in header.metadata.items() if isinstance(x, str) and x in stored
        }


def _read_configs(pack: Pack, folder: Path) -> None:
    for name in CONFIG_FILES:
        if os.path.lexists(folder / name):
            try:
                pack.settings[name] = read_json_object(folder / name)
            except PackError as error:
                pack.problems.append((name, "config", str(error)))
