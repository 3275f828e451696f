"""The pieces that grammar.py is built from. They look ahead and commit, so nothing is parsed twice."""

import re
from collections.abc import Callable
from typing import Any

import pyparsing as pp

from ramekin.engine.front.syntax import Node


class Lookahead(pp.ParseExpression):
    """Parses with the first alternative whose pattern matches here. pyparsing would try each in turn."""

    def __init__(self, expected: str, *alternatives: tuple[str, pp.ParserElement]) -> None:
        super().__init__([element for _, element in alternatives])
        self.pattern = re.compile("|".join(f"({pattern})" for pattern, _ in alternatives), re.ASCII)
        self.set_name(expected)
        self.callPreparse = True

    def _generateDefaultName(self) -> str:
        return "Lookahead"

    def choose(self, text: str, offset: int) -> int | None:
        match = self.pattern.match(text, offset)
        return match.lastindex - 1 if match and match.lastindex else None

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        chosen = self.choose(instring, loc)
        if chosen is None:
            raise pp.ParseException(instring, loc, self.errmsg, self)
        return self.exprs[chosen]._parse(instring, loc, do_actions, False)


class Separated(pp.ParseElementEnhance):
    """One or more items. A separator commits to another item, so errors are reported where they are."""

    def __init__(self, item: pp.ParserElement, separator: str = ",", closer: str = "") -> None:
        super().__init__(item)
        self.item = item
        self.separator = re.compile(rf"\s*{re.escape(separator)}")
        self.closer = closer

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        items: list[Any] = []
        while items or not (self.closer and instring.startswith(self.closer, loc)):
            loc, tokens = self.item._parse(instring, loc, do_actions)
            items += tokens._toklist
            separator = self.separator.match(instring, loc)
            if not separator:
                break
            loc = separator.end()
        return loc, items


def token(pattern: str, expected: str) -> pp.ParserElement:
    return pp.Regex(re.compile(pattern, re.ASCII)).set_name(expected)


def mark(text: str, expected: str = "") -> pp.ParserElement:
    return pp.Suppress(pp.Literal(text).set_name(expected or f"'{text}'"))


def acting(element: pp.ParserElement, action: Callable[[str, int, list[Any]], object]) -> pp.ParserElement:
    # Set directly, because pyparsing's wrapper would guess the action's arity by calling it.
    element.parseAction = [lambda text, offset, tokens: action(text, offset, tokens._toklist)]
    return element


def node_of(kind: str, element: pp.ParserElement) -> pp.ParserElement:
    """A node whose text is the first token, if that is a string, and whose children are the other tokens."""

    def build(_: str, offset: int, tokens: list[Any]) -> Node:
        if tokens and isinstance(tokens[0], str):
            return Node(kind, tokens[0], tuple(tokens[1:]), offset)
        return Node(kind, "", tuple(tokens), offset)

    return acting(element, build)


def bracketed(opener: str, item: pp.ParserElement, closer: str) -> pp.ParserElement:
    return mark(opener) - Separated(item, closer=closer) - mark(closer, f"',' or '{closer}'")


def refused(problem: str) -> pp.ParserElement:
    def refuse(text: str, offset: int, _: list[Any]) -> None:
        raise pp.ParseFatalException(text, offset, problem)

    return acting(pp.Empty(), refuse)
