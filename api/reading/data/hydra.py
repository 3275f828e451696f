"""Hydra's composition of a config from its defaults lists and a command line. Interpolation is the stubs'."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ramekin.reading.data.files import DamagedFileError, Files, NotReadError
from ramekin.reading.data.settings import MOST_LISTED, PARSERS, parsed

HEADER = re.compile(rb"\A(?:\xef\xbb\xbf)?(?:\s*#.*\n)*?\s*#\s*@package\s+(\S+)")
WORD = re.compile(r"(~|\+{0,2})([\w./@-]+)(?:=(.*))?", re.DOTALL)
MOST_CONFIGS = 256
SELF = "_self_"

Settings = dict[Any, Any]
Package = tuple[str, ...]


class RefusalError(Exception):
    """Hydra would not start with this command line."""


class Config(NamedTuple):
    settings: Settings
    defaults: list[Any]
    package: str | None


class Folder:
    def __init__(self, files: Files, name: str) -> None:
        self.files, self.path = files, files.find(name, is_folder=True)

    def _path(self, name: str) -> Path:
        return self.files.inside(self.path, name) or self.path

    def _file(self, name: str) -> Path:
        return self._path(f"{name.removesuffix('.yaml')}.yaml")

    def has(self, name: str) -> bool:
        return self.files.project.disk.is_file(self._file(name))

    def options(self, group: str) -> list[str]:
        disk, path = self.files.project.disk, self._path(group)
        entries = disk.entries(path) if path != self.path and disk.is_folder(path) else ()
        return [entry.removesuffix(".yaml") for entry in entries if entry.endswith(".yaml")][:MOST_LISTED]

    def load(self, name: str) -> Config:
        if not self.has(name):
            raise NotReadError(f"has no config `{name}`")
        settings = parsed(self.files, self._file(name), "omegaconf") or {}
        if not isinstance(settings, dict) or not isinstance(defaults := settings.pop("defaults", []), list):
            raise NotReadError(f"has a list for the config `{name}`")
        header = HEADER.match(self.files.content(self._file(name)))
        return Config(settings, defaults, header[1].decode() if header else None)


class Composition:
    """Defaults lists are read from the end, since a later `override` decides an earlier choice."""

    def __init__(self, folder: Folder, name: str, words: Sequence[str]) -> None:
        self.folder = folder
        self.choices: dict[str, Any] = {}
        self.groups: dict[str, Any] = {}
        """The choice that was made in each group."""
        self.overridden: set[tuple[str, str]] = set()
        self._loaded = 0
        added, edits = [], []
        for word in words:
            if not (parts := WORD.fullmatch(word)) or (parts[3] is None and parts[1] != "~"):
                raise RefusalError(f"{word} is no override")
            sign, key, value = parts[1], parts[2], PARSERS["omegaconf"]((parts[3] or "").encode(), "")
            if not folder.options(key.partition("@")[0]):
                edits.append((sign, key, value))
            elif sign == "+":
                added.append({key: value})
            else:
                self.choices[key] = None if sign == "~" else value
        self.settings: Settings = {}
        for package, settings in reversed(list(self._parts(name, (), added))):
            for key in reversed(package):
                settings = {key: settings}
            _merge(self.settings, settings)
        self.settings.pop("hydra", None)
        for edit in edits:
            self._edit(*edit)

    def _parts(
        self, name: str, package: Package, added: Sequence[Any] = (), is_fixed: bool = False
    ) -> Iterator[tuple[Package, Settings]]:
        """The settings of a config and of its defaults, each with its package, the last first."""
        self._loaded += 1
        if self._loaded > MOST_CONFIGS:
            raise NotReadError("has too many configs, or a cycle of them")
        config, group = self.folder.load(name), PurePosixPath(name).parent
        if config.package not in (None, "_group_") and not is_fixed:
            package = _within((), str(config.package))
        defaults = [*config.defaults, *[SELF] * (SELF not in config.defaults), *added]
        for entry in reversed(defaults):
            if entry == SELF:
                yield package, config.settings
            else:
                yield from self._default(entry, group, package)

    def _default(
        self, entry: Any, parent: PurePosixPath, around: Package
    ) -> Iterator[tuple[Package, Settings]]:
        is_choice = isinstance(entry, dict) and len(entry) == 1
        key, choice = next(iter(entry.items())) if is_choice else (entry, None)
        *keywords, target = str(key).split() or [""]
        written, _, own = target.partition("@")
        relative = PurePosixPath(written.lstrip("/"))
        path = str(relative if written.startswith("/") else parent / relative)
        if path.partition("/")[0] == "hydra":
            return
        package = _within(around, own or ".".join((relative if is_choice else relative.parent).parts))
        if not is_choice:
            yield from self._parts(path, package, is_fixed=bool(own))
            return
        slot = f"{path}@{'.'.join(package)}" if own else path
        if "override" in keywords:
            self.choices.setdefault(slot, choice)
            self.overridden.add((slot, str(choice)))
            return
        choice = self.groups[slot] = self.choices.get(slot, choice)
        for option in reversed(choice if isinstance(choice, list) else [choice]):
            if option is not None and ("optional" not in keywords or self.folder.has(f"{path}/{option}")):
                yield from self._parts(f"{path}/{option}", package, is_fixed=bool(own))

    def _edit(self, sign: str, key: str, value: object) -> None:
        *outer, last = key.split(".")
        if key.startswith(("hydra.", "hydra/")):
            return
        node: Any = self.settings
        for part in outer:
            node = node.setdefault(part, {}) if isinstance(node, dict) else None
        if not isinstance(node, dict):
            raise NotReadError(f"is overridden within a list, at {key}")
        if last not in node and "+" not in sign:
            raise RefusalError(f"it has no setting {key}")
        if sign == "~":
            del node[last]
        else:
            _merge(node, {last: value})


def composed(files: Files, folder: str, name: str, words: Sequence[str] = ()) -> dict[str, object]:
    """The settings; the words that would give others worth a run; and why Hydra would refuse `words`."""
    configs = Folder(files, folder)
    try:
        main = Composition(configs, name, words)
    except RefusalError as refusal:
        return {"settings": Composition(configs, name, ()).settings, "words": [], "refusal": str(refusal)}
    return {"settings": main.settings, "words": [] if words else _other_words(main, name), "refusal": None}


def _other_words(main: Composition, name: str) -> list[str]:
    """An option that some config picks with `override` is meant for that company, and is not tried alone."""
    others: dict[tuple[str, str], Composition] = {}
    for slot, choice in main.groups.items():
        for option in main.folder.options(slot.partition("@")[0]):
            try:
                if option != choice and len(others) < MOST_LISTED:
                    others[slot, option] = Composition(main.folder, name, [f"{slot}={option}"])
            except (NotReadError, DamagedFileError, RefusalError):
                continue
    accompanied = {pair for other in others.values() for pair in other.overridden}
    own = dict(_structural(main.settings))
    return [
        f"{slot}={option}"
        for (slot, option), other in others.items()
        if (slot, option) not in accompanied
        and any(own.get(path, value) != value for path, value in _structural(other.settings))
    ]


def _structural(settings: Any, path: Package = ()) -> Iterator[tuple[Package, object]]:
    """The settings that may bear on shapes: all but floats."""
    if isinstance(settings, dict):
        for key, value in settings.items():
            yield from _structural(value, (*path, key))
    elif not isinstance(settings, float):
        yield path, settings


def _within(around: Package, written: str) -> Package:
    parts = tuple(part for part in written.split(".") if part not in ("", "_here_"))
    return parts[1:] if parts[:1] == ("_global_",) else (*around, *parts)


def _merge(into: Settings, other: Settings) -> None:
    for key, value in other.items():
        if isinstance(value, dict):
            into[key] = into[key] if isinstance(into.get(key), dict) else {}
            _merge(into[key], value)
        elif value != "???" or key not in into:
            into[key] = value
