"""The syntax tree. Every construct is one kind of node, so trees are easy to cache and to rewrite.

Terms       variable, wildcard, nil, string, number, unsigned, float     text: the name or value
            record, branch, functor, cast                                text: branch, operator or type
            aggregate                                                    children: body, then target if any
Literals    atom, constraint, boolean, not, and, or
Statements  clause (heads, then body), subsumption (lesser, greater, body), relation, directive, subtype,
            union, record_type, adt, component, end, instance, override, pragma
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ramekin.engine.errors import DatalogError, Place

STRING = r'"(?:\\.|[^"\\])*"'
# Before parsing, a quote that is not closed must not swallow the lines that follow.
ONE_LINE_STRING = r'"(?:\\.|[^"\\\n])*"'
BRACKET = re.compile(rf"{STRING}|[()]")


@dataclass(slots=True, eq=False)
class Node:
    kind: str
    text: str
    children: tuple["Node", ...]
    offset: int

    def all(self, kind: str) -> list["Node"]:
        return [child for child in self.children if child.kind == kind]

    def with_children(self, children: list["Node"]) -> "Node":
        return Node(self.kind, self.text, tuple(children), self.offset)

    def with_text(self, text: str) -> "Node":
        return Node(self.kind, text, self.children, self.offset)

    def is_variable(self, name: str) -> bool:
        return self.kind == "variable" and self.text == name

    def is_equation(self) -> bool:
        return self.kind == "constraint" and self.text == "="

    def variables(self) -> set[str]:
        return {node.text for node in self.walk() if node.kind == "variable"}

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]


@dataclass(slots=True, eq=False)
class Passage:
    """Consecutive lines of one file, preprocessed and with comments blanked. Offsets count into `text`."""

    file: str
    first_line: int
    text: str
    file_lines: list[str]
    docs: dict[int, str]  # by the line that follows the comment

    def part(self, start: int, text: str) -> "Passage":
        return Passage(self.file, self.line_of(start), text, self.file_lines, self.docs)

    def line_of(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def place(self, offset: int) -> Place:
        line = min(self.line_of(offset), len(self.file_lines))
        return Place(self.file, line, offset - self.text.rfind("\n", 0, offset), self.file_lines[line - 1])

    def error(self, node: Node, problem: str) -> DatalogError:
        return DatalogError(self.place(node.offset).describe(problem))


class Statement(NamedTuple):
    node: Node
    passage: Passage


def group_end(text: str, offset: int) -> int | None:
    """The offset after the `)` that closes the next `(`, if one does."""
    depth = 0
    for bracket in BRACKET.finditer(text, offset):
        depth += (bracket[0] == "(") - (bracket[0] == ")")
        if depth == 0:
            return bracket.end()
    return None
