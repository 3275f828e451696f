"""Read JSON files as people save them, and flatten settings to dotted keys. No key has a meaning here."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ramekin.npu.header import MAX_SIZE, PackError, open_regular, refuse_impostor, valid_text

MAX_JSON_BYTES = 100_000_000
MAX_DEPTH = 6
MAX_LIST_ITEMS = 1024  # enough for one item a layer
MAX_TEXT_LENGTH = 200


@dataclass(frozen=True)
class LongList:
    """A list of which only the length was read."""

    length: int


def read_json_object(path: Path) -> dict[str, Any]:
    with open_regular(path) as (file, size):
        if size > MAX_JSON_BYTES:
            raise PackError(f"absurd size for a JSON file: {size} bytes")
        data = file.read()
    refuse_impostor(data[:256])
    try:
        # Keys and numbers are ASCII, so a stray byte in some label need not lose the whole file.
        value = json.loads(data.decode(json.detect_encoding(data), errors="replace"))
    except (ValueError, RecursionError) as error:
        raise PackError(f"not valid JSON: {error}") from error
    if not isinstance(value, dict):
        raise PackError("not a JSON object")
    return value


def flatten(settings: Mapping[str, Any], prefix: str = "", depth: int = 1) -> Iterator[tuple[str, object]]:
    """Each value under its dotted key, objects included. Of a list of texts, the first is under `.0`."""
    for key, value in settings.items():
        path = prefix + valid_text(key[:MAX_TEXT_LENGTH])
        yield path, value
        if isinstance(value, dict) and depth < MAX_DEPTH:
            yield from flatten(value, path + ".", depth + 1)
        elif isinstance(value, list) and value and isinstance(value[0], str):
            yield path + ".0", value[0]


def describe(value: object) -> tuple[str, str]:
    """A value's kind and its text. Equal numbers have equal text; a list's text is its length."""
    match value:
        case None:
            return "null", "null"
        case bool():
            return "boolean", json.dumps(value)
        case int() if abs(value) <= MAX_SIZE:
            return "integer", str(value)
        case float() if math.isfinite(value):
            return "real", str(int(value)) if value.is_integer() and abs(value) <= MAX_SIZE else repr(value)
        case str():
            return "text", valid_text(value[:MAX_TEXT_LENGTH])
        case list():
            return "list", str(len(value))
        case LongList(length):
            return "list", str(length)
        case dict():
            return "object", str(len(value))
    return "out of range", str(value)[:MAX_TEXT_LENGTH]
