"""Reads rule files into passages: follows includes, obeys the C preprocessor's directives, drops comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ramekin.engine import cache
from ramekin.engine.encoding import encoding_of
from ramekin.engine.errors import DatalogError, Place
from ramekin.engine.front.syntax import ONE_LINE_STRING, Passage

if TYPE_CHECKING:
    from ramekin.engine.front.macros import Macros

MAX_INCLUDE_DEPTH = 64
COMMENT = re.compile(rf"{ONE_LINE_STRING}|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
DIRECTIVE = re.compile(r"^[ \t]*(?:#[ \t]*(\w*)|\.(include|once)\b)((?:\\\n|.)*)", re.MULTILINE)
BUILT_IN_MACRO = re.compile(r"__FILE__|__LINE__|__COUNTER__|RAM_DOMAIN_SIZE")
VISIBLE = re.compile(r"\S")


@dataclass
class Conditional:
    place: Place
    is_active: bool
    is_decided: bool


class Preprocessor:
    def __init__(self, include_dirs: Sequence[Path], macros: Sequence[str]) -> None:
        self.digests: dict[str, str | None] = {}
        """Every path that was tried, with a digest of its content if it was there."""
        self._include_dirs = include_dirs
        self._included_once: set[Path] = set()
        self._macros: Macros | None = None
        for macro in macros:
            name, equals, value = macro.partition("=")
            self.macros.define(f"{name} {value if equals else 1}", Place("<macro>", 1, 1, macro))

    @property
    def macros(self) -> "Macros":
        """pcpp is slow to import, so a program that only includes files never does."""
        if self._macros is None:
            from ramekin.engine.front.macros import Macros

            self._macros = Macros()
        return self._macros

    def passages(self, path: Path, depth: int = 0) -> Iterator[Passage]:
        if path.resolve() in self._included_once:
            return
        whole = _without_comments(str(path), self._read(path))
        conditionals: list[Conditional] = []
        kept: list[str] = []
        start = position = 0
        for match in [*DIRECTIVE.finditer(whole.text), None]:
            is_active = all(conditional.is_active for conditional in conditionals)
            text = whole.text[position : match.start() if match else None]
            kept.append(self._expand(text, whole, position) if is_active else "\n" * text.count("\n"))
            if match is None:
                break
            position = match.end()
            kept.append("\n" * match[0].count("\n"))
            name, argument = match[1] or match[2] or "", match[3].replace("\\\n", " ").strip()
            place = whole.place(match.end() - len(match[0].lstrip()))
            if name in ("if", "ifdef", "ifndef", "elif", "else", "endif"):
                self._branch(name, argument, place, conditionals, is_active)
            elif is_active and name == "include":
                yield whole.part(start, "".join(kept))
                if depth == MAX_INCLUDE_DEPTH:
                    raise DatalogError(place.describe("files include each other without end"))
                yield from self.passages(self._find(argument, path, place), depth + 1)
                start, kept = position, []
            elif is_active:
                self._obey(name, argument, path, place)
        if conditionals:
            raise DatalogError(conditionals[-1].place.describe("this conditional has no #endif"))
        yield whole.part(start, "".join(kept))

    def _read(self, path: Path) -> str:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise DatalogError(f"{path}: cannot read the rule file: {error.strerror}") from None
        self.digests[str(path)] = cache.digest(data)
        try:
            return re.sub(r"\r\n?", "\n", data.decode(encoding_of(data)))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise DatalogError(f"{path}:{line}:1: this line is not UTF-8; save the file as UTF-8") from None

    def _expand(self, text: str, whole: Passage, offset: int) -> str:
        if self._macros is None and not BUILT_IN_MACRO.search(text):
            return text
        return self.macros.expand(text, whole, offset)

    def _find(self, argument: str, includer: Path, place: Place) -> Path:
        match = re.fullmatch(r'"([^"\0]+)"|<([^>\0]+)>', argument)
        if not match:
            raise DatalogError(place.describe("expected a file name in quotes"))
        for folder in (includer.parent, *self._include_dirs):
            candidate = folder / (match[1] or match[2])
            if candidate.is_file():
                return candidate
            self.digests[str(candidate)] = None
        raise DatalogError(place.describe(f"cannot find the included file {argument}"))

    def _branch(
        self, name: str, argument: str, place: Place, conditionals: list[Conditional], is_active: bool
    ) -> None:
        if name.startswith("if"):
            conditionals.append(Conditional(place, is_active=False, is_decided=not is_active))
        elif not conditionals:
            raise DatalogError(place.describe(f"#{name} without #if"))
        if name == "endif":
            conditionals.pop()
            return
        test = {"ifdef": f"defined {argument}", "ifndef": f"!defined {argument}"}.get(name, argument)
        current = conditionals[-1]
        current.is_active = not current.is_decided and (name == "else" or self.macros.holds(test, place))
        current.is_decided |= current.is_active

    def _obey(self, name: str, argument: str, path: Path, place: Place) -> None:
        if name == "once" or (name, argument) == ("pragma", "once"):
            self._included_once.add(path.resolve())
        elif name == "define":
            self.macros.define(argument, place)
        elif name == "undef":
            self.macros.undefine(argument)
        elif name == "error":
            raise DatalogError(place.describe("the program stops with #error"))
        elif name not in ("", "pragma", "warning", "line") and not name.isdigit():
            raise DatalogError(place.describe(f"unknown directive #{name}"))


def _without_comments(file: str, text: str) -> Passage:
    """Overwrites comments with spaces, so that lines and columns stay as they were."""
    original = Passage(file, 1, text, text.split("\n"), {})

    def blank(match: re.Match[str]) -> str:
        comment = match[0]
        if comment[0] == '"':
            return comment
        if comment[1] == "*" and not comment[2:].endswith("*/"):
            raise DatalogError(original.place(match.start()).describe("this comment is not closed"))
        if comment.startswith("/**") and (following := VISIBLE.search(text, match.end())):
            words = re.sub(r"^\s*\*(?=\s|$)", "", comment[3:-2], flags=re.MULTILINE).split()
            original.docs[original.line_of(following.start())] = " ".join(words)
        return "\n".join(" " * len(line) for line in comment.split("\n"))

    return original.part(0, COMMENT.sub(blank, text))
