"""Files of settings. Their integers remember where they stand, so that an error can point there."""

import fnmatch
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from ramekin.extract import Placed
from ramekin.reading.data.files import LARGEST_DATA_FILE, DamagedFileError, Files, NotReadError

SUFFIXES = {".json": "json", ".toml": "toml", ".yaml": "yaml", ".yml": "yaml"}
MOST_LISTED = 64
JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|(-?\d+)(?![\d.eE])|[-+.\deE]+|\n')
# YAML 1.1 wants a dot and a sign in `1e-3`. OmegaConf does not.
EXPONENT = re.compile(r"[-+]?\d[\d_]*(\.[\d_]*)?[eE][-+]?\d+$")


def _text(content: bytes, file: str) -> str:
    """What `open(path).read()` gives, which keeps a byte-order mark."""
    return content.decode().replace("\r\n", "\n").replace("\r", "\n")


def _json(content: bytes, file: str) -> object:
    text = content.decode(json.detect_encoding(content))
    integers, line, start = [], 1, 0
    for token in JSON_TOKEN.finditer(text):
        if token[0] == "\n":
            line, start = line + 1, token.end()
        elif token[1]:
            integers.append((file, line, token.start() - start, token.end() - start))
    places = iter(integers)
    return json.loads(text, parse_int=lambda digits: Placed(int(digits), next(places, (file, 1, 0, 0))))


def _yaml(content: bytes, file: str, takes_exponents: bool = False) -> object:
    import yaml

    class Loader(yaml.SafeLoader):
        def placed(self, node: yaml.ScalarNode) -> Placed:
            first, last = node.start_mark, node.end_mark
            return Placed(self.construct_yaml_int(node), (file, first.line + 1, first.column, last.column))

    Loader.add_constructor("tag:yaml.org,2002:int", Loader.placed)
    if takes_exponents:
        Loader.add_implicit_resolver("tag:yaml.org,2002:float", EXPONENT, list("-+0123456789"))
    try:
        value = yaml.load(content, Loader)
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


def _toml(content: bytes, file: str) -> object:
    return tomllib.loads(content.decode())


PARSERS: dict[str, Callable[[bytes, str], object]] = {
    "json": _json,
    "omegaconf": lambda content, file: _yaml(content, file, takes_exponents=True),
    "text": _text,
    "toml": _toml,
    "yaml": _yaml,
}


def parsed(files: Files, path: Path, form: str) -> Any:
    file = files.project.relative(path)
    try:
        return PARSERS[form](files.content(path), file)
    except (ValueError, RecursionError) as error:
        raise DamagedFileError(file, f"it is not {form.replace('omegaconf', 'yaml')}: {error}") from None


def matching(files: Files, pattern: str) -> list[str]:
    """The files of settings that a pattern matches. Other files come and go with the data and the runs."""
    folder, name = PurePosixPath(pattern).parent, PurePosixPath(pattern).name
    if PurePosixPath(name).suffix not in SUFFIXES or re.search(r"[*?[]", str(folder)):
        raise NotReadError("is not listed")
    entries = files.project.disk.entries(files.find(str(folder), is_folder=True))
    found = [pattern.removesuffix(name) + entry for entry in fnmatch.filter(entries, name) if entry[0] != "."]
    if not 0 < len(found) <= MOST_LISTED:
        raise NotReadError("is not listed")
    return found


def package_entries(files: Files, name: str) -> list[str]:
    """The names in the folder of a package, among which programs look for their models."""
    entries = [entry.rstrip("/") for entry in files.project.disk.entries(files.find(name, is_folder=True))]
    if "__init__.py" not in entries or len(entries) > MOST_LISTED:
        raise NotReadError("is not listed")
    return [entry for entry in entries if entry != "__pycache__"]


def alternatives(files: Files, name: str) -> list[str]:
    """The files beside `name` that could take its place, since they have most of its settings."""
    path = PurePosixPath(name)
    others = [
        other for other in matching(files, str(path.with_name(f"*{path.suffix}"))) if other != str(path)
    ]
    own = _keys(files, name)
    return [other for other in others if 2 * len(own & _keys(files, other)) > len(own)]


def _keys(files: Files, name: str) -> set[object]:
    try:
        value = parsed(files, files.find(name), SUFFIXES[PurePosixPath(name).suffix])
    except (NotReadError, DamagedFileError):
        return set()
    return set(value) if isinstance(value, dict) else set()
