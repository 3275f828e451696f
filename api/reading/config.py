"""`[tool.ramekin]` in the nearest pyproject.toml."""

import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ramekin.engine.encoding import encoding_of
from ramekin.errors import InputError

LISTS = ("entries", "exclude", "rules", "libraries", "select", "ignore", "follow")
# What each setting must be, in words and as a test.
SETTINGS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    **dict.fromkeys(LISTS, ("a list of text", lambda value: isinstance(value, list) and _all_text(value))),
    "baseline": ("text", lambda value: isinstance(value, str)),
    "keras": ("2 or 3", lambda value: type(value) is int and value in (2, 3)),
    "min-checked": (
        "a percentage from 0 to 100",
        lambda value: type(value) in (int, float) and 0 <= value <= 100,
    ),
    "time-limit": ("a number of seconds above 0", lambda value: type(value) in (int, float) and value > 0),
    "hints": ("a table of text", lambda value: isinstance(value, dict) and _all_text(value.values())),
}


@dataclass(frozen=True)
class Config:
    """Paths are absolute; `exclude` holds patterns that are relative to `folder`."""

    folder: Path
    entries: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    rules: tuple[Path, ...] = ()
    libraries: tuple[Path, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    follow: tuple[str, ...] = ()
    baseline: Path | None = None
    keras: int | None = None
    min_checked: float = 0
    time_limit: float | None = None
    hints: Mapping[tuple[Path, int], str] = field(default_factory=dict)


def load_config(root: Path) -> Config:
    root = Path(os.path.abspath(root))  # noqa: PTH100 - symbolic links keep their names
    file = next(
        (path for folder in (root, *root.parents) if (path := folder / "pyproject.toml").is_file()), None
    )
    table = _table(file) if file else {}
    if not file or not table:
        return Config(root)
    for key, value in table.items():
        _check(file, key, value)
    folder = file.parent
    return Config(
        folder,
        entries=tuple(folder / name for name in table.get("entries", ())),
        exclude=tuple(table.get("exclude", ())),
        rules=tuple(folder / name for name in table.get("rules", ())),
        libraries=tuple(folder / name for name in table.get("libraries", ())),
        select=tuple(table.get("select", ())),
        ignore=tuple(table.get("ignore", ())),
        follow=tuple(table.get("follow", ())),
        baseline=folder / table["baseline"] if "baseline" in table else None,
        keras=table.get("keras"),
        min_checked=table.get("min-checked", 0),
        time_limit=table.get("time-limit"),
        hints={_hint_place(file, key): text for key, text in table.get("hints", {}).items()},
    )


def _table(file: Path) -> dict[str, Any]:
    content = file.read_bytes()
    # A file that does not mention Ramekin is not ours to judge.
    if b"ramekin" not in content.replace(b"\0", b""):
        return {}
    try:
        text = content.decode(encoding_of(content))
        tools = tomllib.loads(text).get("tool", {})
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: {error}") from None
    table = tools.get("ramekin", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise InputError(f"{file}: tool.ramekin must be a table")
    return table


def _check(file: Path, key: str, value: object) -> None:
    if key not in SETTINGS:
        raise InputError(f"{file}: tool.ramekin has no setting {key!r}; it has {', '.join(SETTINGS)}")
    wanted, fits = SETTINGS[key]
    if not fits(value):
        raise InputError(f"{file}: tool.ramekin.{key} must be {wanted}")


def _all_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


def _hint_place(file: Path, key: str) -> tuple[Path, int]:
    name, _, line = key.rpartition(":")
    if not (name and line.isdecimal() and len(line) < 10 and int(line) > 0):
        raise InputError(f'{file}: the key {key!r} in tool.ramekin.hints must be like "data.py:12"')
    return file.parent / name, int(line)
