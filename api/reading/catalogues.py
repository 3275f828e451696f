"""Finding a definition among very many modules by their text, which is far quicker than parsing them.

A catalogue is a package that imports dozens of its modules whole, so that each registers its models. A
program picks a few by name, and only those that its text mentions are analysed.
"""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ramekin.extract import Source
from ramekin.extract.deferral import is_lazy_package
from ramekin.reading.project import Project

SMALLEST_CATALOGUE = 24
WILDCARD = re.compile(rb"^([ \t]*)from \.(\w+) import \*", re.MULTILINE)
DECORATED = re.compile(rb"\n((?:@.*\n)+)def (\w+)")
QUOTED_WORD = re.compile(rb"""["'=/](\w+)[.'"]""")


class Catalogues:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.eager: set[Path] = set()
        """Files whose definitions are all wanted, even within a lazy package."""
        self._read: list[Path] = []
        self._words: set[bytes] = set()
        self._lazy_packages: set[Path] = set()
        self._registrars: dict[Path, str] = {}
        self._members: dict[Path, set[bytes]] = {}
        """For each module of a catalogue, its registered functions that nothing mentions."""

    def mention(self, text: str) -> None:
        """Take each word of `text`, such as a command line, for a name that the program may pick."""
        self._words.update(re.findall(rb"\w+", text.encode(errors="replace")))

    def trimmed(self, source: Source, path: Path, content: bytes) -> Source:
        """`source`, with what need not be run of it."""
        if path.name == "__init__.py" and is_lazy_package(content):
            self._lazy_packages.add(path.parent)
        is_wanted = source.name == "__main__" or (path in self.eager and path.name != "__init__.py")
        is_lazy = not is_wanted and not self._lazy_packages.isdisjoint(path.parents)
        omitted, registrar = self._omitted(path, content), self._registrars.get(path, "")
        return dataclasses.replace(source, is_lazy=is_lazy, omitted=omitted, registrar=registrar)

    def _omitted(self, path: Path, content: bytes) -> tuple[str, ...]:
        """The modules of a catalogue, or the registered functions of one of them, that nothing mentions."""
        self._read.append(path)
        if path in self._members:
            return _names(self._members[path])
        names = [name for indent, name in WILDCARD.findall(content) if not indent]
        if path.name != "__init__.py" or len(names) < SMALLEST_CATALOGUE:
            return ()
        files = {name: path.with_name(f"{name.decode()}.py") for name in names}
        registrar, registered = _registered({name: self._content(file) for name, file in files.items()})
        self._registrars |= dict.fromkeys(files.values(), registrar)
        words = self._words_outside(path.parent)
        self._members |= {files[name]: functions - words for name, functions in registered.items()}
        return _names(name for name in names if registered[name] and words.isdisjoint(registered[name]))

    def definer(self, modules: Iterable[tuple[str, Path]], name: str) -> str:
        """The module that defines `name`, among `modules` and those that they import whole; or ""."""
        word = re.escape(name.encode(errors="replace"))
        definition = re.compile(rb"\n(?:(?:class|def) %s\b|%s ?[:=])" % (word, word))
        # A module is often named after what it defines.
        for module, path in sorted(modules, key=lambda pair: _distance(pair[0], name)):
            content = self._content(path)
            if definition.search(b"\n" + content):
                return module
            if path.name == "__init__.py":
                parts = [part.decode() for _, part in WILDCARD.findall(content)]
                files = [(f"{module}.{part}", self._file(path, part)) for part in parts]
                if found := self.definer(files, name):
                    return found
        return ""

    def _words_outside(self, folder: Path) -> set[bytes]:
        """The quoted words of the files read so far, other than those of the catalogue's own package."""
        while self.project.disk.is_file(folder.parent / "__init__.py") and folder != folder.parent:
            folder = folder.parent
        texts = (self._content(path) for path in self._read if not path.is_relative_to(folder))
        return self._words.union(*(QUOTED_WORD.findall(text) for text in texts))

    def _file(self, package: Path, part: str) -> Path:
        folder = package.with_name(part)
        return (
            folder / "__init__.py" if self.project.disk.is_folder(folder) else package.with_name(f"{part}.py")
        )

    def _content(self, path: Path) -> bytes:
        try:
            return self.project.disk.read(path)
        except OSError:
            return b""


def _registered(modules: dict[bytes, bytes]) -> tuple[str, dict[bytes, set[bytes]]]:
    """The decorator that most of the modules put on functions, or "", and those functions of each."""
    decorated = {name: DECORATED.findall(text) for name, text in modules.items()}
    used = ({line for lines, _ in pairs for line in lines.split()} for pairs in decorated.values())
    users = Counter(line for lines in used for line in sorted(lines))
    shared = next((line for line, total in users.most_common(1) if 2 * total > len(modules)), b"")
    return shared[1:].decode(errors="replace"), {
        name: {function for lines, function in pairs if shared in lines.split()}
        for name, pairs in decorated.items()
    }


def _names(words: Iterable[bytes]) -> tuple[str, ...]:
    return tuple(sorted(word.decode() for word in words))


def _distance(module: str, name: str) -> int:
    stem = module.rpartition(".")[2].replace("_", "")
    return -len(stem) if name.lower().replace("_", "").startswith(stem) else 0
