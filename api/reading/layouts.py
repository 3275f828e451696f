"""The folders that a project's own install would put on the import path. No build script is run."""

import ast
import configparser
import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ramekin.engine.encoding import encoding_of
from ramekin.extract.parsing import parse

MARKERS = ("pyproject.toml", "setup.cfg", "setup.py", ".git")
# Below `tool` in pyproject.toml, where `*` is each item or value.
IMPORT_FOLDERS = (
    "setuptools/packages/find/where",
    "pytest/ini_options/pythonpath",
    "pytest/pythonpath",
    "poetry/packages/*/from",
    "hatch/build/sources",
    "hatch/build/targets/wheel/sources",
    "pdm/build/package-dir",
    "uv/build-backend/module-root",
    "maturin/python-source",
)
PACKAGE_FOLDERS = (
    "hatch/build/packages",
    "hatch/build/targets/wheel/packages",
    "scikit-build/wheel/packages",
)
OTHER_PROJECTS = ("uv/workspace/members", "uv/sources/*/path", "poetry/dependencies/*/path")
PYTEST_SECTIONS = {"pytest.ini": "pytest", "tox.ini": "pytest", "setup.cfg": "tool:pytest"}


def source_folders(root: Path) -> list[Path]:
    """Those of the nearest project that holds `root`, and of the projects within it that it installs."""
    top = next((folder for folder in (root, *root.parents) if _is_project(folder)), root)
    tools = _tools(top)
    members = [path for pattern in _texts(tools, OTHER_PROJECTS) for path in _matches(top, pattern)]
    found = [
        root / "src",
        *_own_folders(top, tools),
        *(path for member in members for path in (member, *_own_folders(member, _tools(member)))),
    ]
    folders = (Path(os.path.normpath(path)) for path in found)
    return list(dict.fromkeys(folder for folder in folders if folder.is_relative_to(top)))


def _is_project(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in MARKERS)


def _matches(top: Path, pattern: str) -> list[Path]:
    try:
        return sorted(top.glob(pattern))
    except (ValueError, NotImplementedError, IndexError, OSError):
        return []


def _own_folders(top: Path, tools: Any) -> Iterator[Path]:
    sections = {file: _sections(top / file) for file in PYTEST_SECTIONS}
    cfg = sections["setup.cfg"]
    yield from (top / name for name in ("src", *_texts(tools, IMPORT_FOLDERS), "."))
    yield from ((top / name).parent for name in _texts(tools, PACKAGE_FOLDERS))
    yield from (top / name for name in cfg.get("options.packages.find", "where", fallback="").split())
    for file, section in PYTEST_SECTIONS.items():
        yield from (top / name for name in sections[file].get(section, "pythonpath", fallback="").split())
    lines = cfg.get("options", "package_dir", fallback="").splitlines()
    mappings = [
        *_values(tools, ["setuptools", "package-dir"]),
        {
            package.strip(): name.strip()
            for package, sign, name in (line.partition("=") for line in lines)
            if sign
        },
        *_literals(top / "setup.py", "package_dir"),
    ]
    for mapping in mappings:
        for package, name in mapping.items() if isinstance(mapping, dict) else ():
            if isinstance(name, str):
                yield (top / name).parent if package else top / name


def _text(file: Path) -> str:
    """A file that cannot be read is the installer's to complain of."""
    try:
        content = file.read_bytes() if file.is_file() else b""
        return content.decode(encoding_of(content))
    except (OSError, ValueError):
        return ""


def _tools(top: Path) -> Any:
    try:
        return tomllib.loads(_text(top / "pyproject.toml")).get("tool")
    except (ValueError, RecursionError):
        return None


def _sections(file: Path) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=["#"])
    try:
        parser.read_file(_text(file).splitlines())
    except configparser.Error:
        parser.clear()
    return parser


def _literals(file: Path, keyword: str) -> Iterator[object]:
    """The dict displays that a script passes by this keyword."""
    try:
        for node in ast.walk(parse(_text(file))):
            if isinstance(node, ast.keyword) and node.arg == keyword:
                yield ast.literal_eval(node.value)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return


def _values(table: Any, keys: list[str]) -> Iterator[Any]:
    if not keys:
        yield table
    elif keys[0] == "*" and isinstance(table, dict | list):
        for part in table.values() if isinstance(table, dict) else table:
            yield from _values(part, keys[1:])
    elif isinstance(table, dict) and keys[0] in table:
        yield from _values(table[keys[0]], keys[1:])


def _texts(tools: Any, paths: tuple[str, ...]) -> list[str]:
    values = (value for path in paths for value in _values(tools, path.split("/")))
    parts = (part for value in values for part in (value if isinstance(value, list | dict) else [value]))
    return [part for part in parts if isinstance(part, str) and "\0" not in part]
