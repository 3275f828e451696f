"""What the data files of a project hold."""

import json
from collections.abc import Callable

LARGEST_DATA_FILE = 2 << 20


def _text(content: bytes) -> str:
    """What `open(path).read()` gives, which keeps a byte-order mark."""
    return content.decode().replace("\r\n", "\n").replace("\r", "\n")


def _yaml(content: bytes) -> object:
    import yaml

    try:
        value = yaml.safe_load(content)
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from None
    # Aliases can make a small file stand for a huge or endless value.
    pending = [value]
    for _ in range(LARGEST_DATA_FILE // 8):
        if not pending:
            return value
        part = pending.pop()
        pending += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    raise ValueError("it holds too many values")


def _toml(content: bytes) -> object:
    import tomllib

    return tomllib.loads(content.decode())


PARSERS: dict[str, Callable[[bytes], object]] = {
    "json": json.loads,
    "text": _text,
    "toml": _toml,
    "yaml": _yaml,
}
