"""C macros, expanded by pcpp one use at a time so that the rest of a file keeps its lines and columns."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import pcpp  # type: ignore[import-untyped]

from ramekin.engine.errors import DatalogError, Place
from ramekin.engine.front.syntax import ONE_LINE_STRING, Passage, group_end

WORD = re.compile(rf"{ONE_LINE_STRING}|\w+")
OPENING = re.compile(r"\s*\(")


class Macros:
    def __init__(self) -> None:
        self._pcpp = pcpp.Preprocessor()
        self._pcpp.on_error = _raise_problem
        self._pcpp.macros.clear()
        self._pcpp.define("RAM_DOMAIN_SIZE 64")

    def define(self, definition: str, place: Place) -> None:
        if not re.match(r"[A-Za-z_]", definition):
            raise DatalogError(place.describe("expected the name of a macro"))
        with self._reporting(place):
            self._pcpp.define(self._tokens(definition, place))

    def undefine(self, name: str) -> None:
        self._pcpp.macros.pop(name, None)

    def holds(self, condition: str, place: Place) -> bool:
        with self._reporting(place):
            value, _ = self._pcpp.evalexpr(self._tokens(condition, place))
        return bool(value)

    def expand(self, text: str, whole: Passage, offset: int) -> str:
        """`text` starts at `offset` of `whole`."""
        names = {*self._pcpp.macros, "__FILE__", "__LINE__", "__COUNTER__"}
        pieces, position = [], 0
        for word in WORD.finditer(text):
            if word[0] not in names or word.start() < position:
                continue
            use = text[word.start() : _end_of_use(text, word.end())]
            place = whole.place(offset + word.start())
            with self._reporting(place):
                self._pcpp.define(f'__FILE__ "{place.file}"')
                tokens = self._pcpp.expand_macros(self._tokens(use, place))
            expansion = "".join(str(token.value) for token in tokens).replace("\n", " ")
            pieces += [text[position : word.start()], expansion.ljust(len(use)), "\n" * use.count("\n")]
            position = word.start() + len(use)
        return "".join([*pieces, text[position:]])

    def _tokens(self, text: str, place: Place) -> list[Any]:
        tokens: list[Any] = self._pcpp.tokenize(text.replace("\n", " "))
        for token in tokens:
            token.source, token.lineno = place.file, place.line
        return tokens

    @contextlib.contextmanager
    def _reporting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # pcpp meets malformed input with exceptions of any type
            raise DatalogError(place.describe(f"the preprocessor cannot read this ({error})")) from None


def _raise_problem(file: object, line: object, problem: str) -> None:
    raise ValueError(problem)


def _end_of_use(text: str, name_end: int) -> int:
    """Where the arguments that follow a macro's name end, if there are any."""
    return (OPENING.match(text, name_end) and group_end(text, name_end)) or name_end
