"""Reads a row that a user typed, such as `shape("x", [$Size(3), nil])`."""

import re
from typing import Any

from ramekin.engine.errors import DatalogError
from ramekin.engine.front import grammar
from ramekin.engine.front.syntax import STRING, Node, Passage


def parse_atom(text: str) -> tuple[str, tuple[Any, ...]]:
    # Output files write a branch without fields as `$Name`, and it should be possible to paste that.
    source = re.sub(rf"{STRING}|(\$[\w.?]++)(?!\s*\()", lambda m: m[0] + ("()" if m[1] else ""), text)
    source = " ".join(source.splitlines()).strip().removesuffix(".")
    passage = Passage("<atom>", 1, source + ".", [source], {})
    nodes = grammar.parse(passage)
    if len(nodes) != 1 or nodes[0].kind != "clause" or nodes[0].children[-1].children[0].children:
        raise DatalogError(passage.place(0).describe("expected one atom"))
    atom = nodes[0].children[0]
    return atom.text, tuple(_value(term, passage) for term in atom.children)


def _value(term: Node, passage: Passage) -> Any:
    fields = tuple(_value(child, passage) for child in term.children)
    match term.kind:
        case "string":
            return term.text
        case "number" | "unsigned":
            return int(term.text)
        case "float":
            return float(term.text)
        case "nil":
            return None
        case "record":
            return fields
        case "branch":
            return (term.text, *fields)
    raise passage.error(term, "expected a constant; a symbol is written in double quotes")
