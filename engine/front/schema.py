"""The declarations of a program: its types, its relations and their directives."""

from dataclasses import dataclass, field

from ramekin.engine.errors import suggestion
from ramekin.engine.front.components import TYPE_DECLARATIONS
from ramekin.engine.front.syntax import Node, Passage, Statement
from ramekin.engine.front.types import Field, Types

MAX_COLUMNS = 1000


@dataclass
class Declaration:
    name: str
    statement: Statement
    fields: tuple[Field, ...]
    qualifiers: set[str]
    choice_domains: list[list[int]]
    directives: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    size_limit: int | None = None


class Schema:
    def __init__(self, statements: list[Statement]) -> None:
        self.types = Types([s for s in statements if s.node.kind in TYPE_DECLARATIONS])
        self.relations: dict[str, Declaration] = {}
        for statement in statements:
            if statement.node.kind == "relation":
                self._declare(statement)
        for node, passage in statements:
            if node.kind == "directive":
                self._direct(node, passage)

    def relation(self, node: Node, passage: Passage) -> Declaration:
        if node.text not in self.relations:
            hint = suggestion(node.text, self.relations)
            raise passage.error(node, f"relation {node.text} is not declared{hint}")
        return self.relations[node.text]

    def _declare(self, statement: Statement) -> None:
        node, passage = statement
        fields = self.types.fields(node, passage)
        if len(fields) > MAX_COLUMNS:
            raise passage.error(node, f"a relation has at most {MAX_COLUMNS} columns")
        columns = [column.name for column in fields]
        qualifiers = {qualifier.text for qualifier in node.all("qualifier")}
        if "eqrel" in qualifiers and (len(fields) != 2 or fields[0].type != fields[1].type):
            raise passage.error(node, "an eqrel relation has two columns of one type")
        for column in (column for domain in node.all("choice") for column in domain.children):
            if column.text not in columns:
                raise passage.error(column, f"there is no column {column.text}")
        domains = [
            [columns.index(column.text) for column in domain.children] for domain in node.all("choice")
        ]
        for name in node.all("name"):
            if name.text in self.relations:
                first = self.relations[name.text].statement
                where = f"{first.passage.file}:{first.passage.line_of(first.node.offset)}"
                raise passage.error(name, f"relation {name.text} is already declared at {where}")
            if name.text in self.types.declarations:
                raise passage.error(name, f"{name.text} names both a relation and a type")
            declaration = Declaration(name.text, statement, fields, qualifiers, domains)
            declaration.directives = {
                word: [{}] for word in ("input", "output", "printsize") if word in qualifiers
            }
            self.relations[name.text] = declaration

    def _direct(self, node: Node, passage: Passage) -> None:
        options = {option.text: option.children[0].text for option in node.all("option")}
        for name in node.all("name"):
            declaration = self.relation(name, passage)
            if node.text == "limitsize":
                limit = options.get("n", "")
                if not (limit.isdecimal() and len(limit) < 10):
                    raise passage.error(node, ".limitsize needs a size, as in (n=100)")
                declaration.size_limit = int(limit)
            elif "inline" in declaration.qualifiers:
                raise passage.error(name, f"{name.text} is inline, so it cannot be read or written")
            elif options not in declaration.directives.setdefault(node.text, []):
                declaration.directives[node.text].append(options)
