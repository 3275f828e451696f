"""Parses passages through the cache, so that editing one file parses only that file again."""

import json
import operator
from collections.abc import Iterable
from typing import Any

from ramekin.engine import cache
from ramekin.engine.front.syntax import Node, Passage, Statement

FIELDS = operator.attrgetter("kind", "text", "children", "offset")


def statements(passages: Iterable[Passage]) -> list[Statement]:
    return [
        Statement(node, passage) for passage in passages if passage.text.strip() for node in _parse(passage)
    ]


def _parse(passage: Passage) -> list[Node]:
    name = cache.key("parse", passage.text)
    if stored := cache.load(name):
        return list(_nodes(json.loads(stored)))
    from ramekin.engine.front import grammar

    nodes = grammar.parse(passage)
    cache.store(name, json.dumps(nodes, separators=(",", ":"), default=FIELDS).encode())
    return nodes


def _nodes(items: list[Any]) -> tuple[Node, ...]:
    return tuple([Node(kind, text, _nodes(inner) if inner else (), at) for kind, text, inner, at in items])
