"""What `torch.load` and its kin would give, from a checkpoint's metadata.

A tensor becomes `("tensor", dtype, shape)`, a namespace `("fields", dict)`, a tuple `("tuple", list)`, and
what is not followed `("other",)`.
"""

from ramekin.npu.header import SHORT_DTYPES, Entry
from ramekin.npu.pack import load_pack, read_header
from ramekin.npu.torch_reader import Instance, Saved, read_checkpoint
from ramekin.reading.data.files import Files, NotReadError

MOST_ENTRIES = 2048
LONGEST_LIST = 64
LONG_DTYPES = {short: long for long, short in SHORT_DTYPES.items()}


def loaded(files: Files, name: str) -> object:
    with files.for_header(name).open("rb") as file:
        return _value(read_checkpoint(file), 0)


def listed(files: Files, name: str) -> object:
    """The tensors of a safetensors or HDF5 file."""
    return _tensors(read_header(files.for_header(name)).entries)


def ends(files: Files, name: str, endings: list[str]) -> object:
    """Of the model in a folder, the tensors whose names have these endings."""
    folder = files.find(name, is_folder=True)
    for entry in files.project.disk.entries(folder):
        files.project.disk.stamp(folder / entry)
    entries = (entry for header in load_pack(folder).headers.values() for entry in header.entries)
    return _tensors([entry for entry in entries if f".{entry.name}".endswith(tuple(endings))])


def _tensors(entries: list[Entry]) -> object:
    if len(entries) > MOST_ENTRIES:
        raise NotReadError(f"holds more than {MOST_ENTRIES:,} tensors")
    return {entry.name: ("tensor", LONG_DTYPES.get(entry.dtype, "?"), entry.shape) for entry in entries}


def _value(x: object, depth: int) -> object:
    """An optimizer's state, which goes by numbers, is as large as the model and says nothing more."""
    match x:
        case Saved(dtype, shape):
            return "tensor", dtype if dtype in SHORT_DTYPES else "?", shape
        case Instance("argparse.Namespace", fields) if isinstance(entries := _value(fields, depth), dict):
            return "fields", entries
        case dict() if depth < 4 and len(x) <= MOST_ENTRIES and all(isinstance(key, str) for key in x):
            return {key: _value(item, depth + 1) for key, item in x.items()}
        case list() | tuple() if depth < 4 and len(x) <= LONGEST_LIST and not isinstance(x, Instance):
            items = [_value(item, depth + 1) for item in x]
            return items if isinstance(x, list) else ("tuple", items)
        case None | int() | float() | str():
            return x
    return ("other",)
