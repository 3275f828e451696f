"""The declared types, and the subtype order between them."""

from typing import NamedTuple

from ramekin.engine.errors import suggestion
from ramekin.engine.front.syntax import Node, Passage, Statement

KINDS = ("number", "unsigned", "float", "symbol", "record", "adt")
PRIMITIVES = KINDS[:4]

# A term's possible types, given by the greatest of them.
TypeSet = frozenset[str]
ANY: TypeSet = frozenset({"any type"})


def constant_of(kind: str) -> str:
    """The type of literals and computed values. It lies above the primitive, yet fits any of its subtypes."""
    return f"any {kind}"


class Field(NamedTuple):
    name: str
    type: str


class Branch(NamedTuple):
    adt: str
    position: int
    fields: tuple[Field, ...]


class Types:
    def __init__(self, declarations: list[Statement]) -> None:
        self.kinds = {kind: kind for kind in PRIMITIVES} | {constant_of(kind): kind for kind in PRIMITIVES}
        self.records: dict[str, tuple[Field, ...]] = {}
        self.branches: dict[str, Branch] = {}
        self.declarations: dict[str, Statement] = {}
        self._bases = {kind: constant_of(kind) for kind in PRIMITIVES}
        self._members: dict[str, list[str]] = {}
        self._aliases: dict[str, str] = {}
        self._layouts: dict[tuple[bool, ...], int] = {}
        self._meets: dict[tuple[TypeSet, TypeSet], TypeSet] = {}
        for statement in declarations:
            node, passage = statement
            if node.text in self.declarations or node.text in PRIMITIVES:
                raise passage.error(node, f"type {node.text} is declared twice")
            self.declarations[node.text] = statement
        for name in self.declarations:
            self._define(name, ())
        for node, passage in declarations:
            if node.kind == "record_type":
                self.records[node.text] = self.fields(node, passage)
            for position, branch in enumerate(node.all("branch")):
                if branch.text in self.branches:
                    raise passage.error(branch, f"branch {branch.text} is declared twice")
                self.branches[branch.text] = Branch(node.text, position, self.fields(branch, passage))

    def resolve(self, node: Node, passage: Passage) -> str:
        """The type that `node` names, seen through aliases."""
        if node.text not in self.declarations and node.text not in PRIMITIVES:
            hint = suggestion(node.text, [*self.declarations, *PRIMITIVES])
            raise passage.error(node, f"type {node.text} is not declared{hint}")
        return self._aliases.get(node.text, node.text)

    def fields(self, owner: Node, passage: Passage) -> tuple[Field, ...]:
        fields: dict[str, Field] = {}
        for attribute in owner.all("attribute"):
            if attribute.text in fields:
                raise passage.error(attribute, f"the name {attribute.text} is used twice")
            fields[attribute.text] = Field(attribute.text, self.resolve(attribute.children[0], passage))
        return tuple(fields.values())

    def storage(self, name: str) -> str:
        """The primitive, record type or ADT that holds the values of `name`."""
        return self.kinds[name] if self.kinds[name] in PRIMITIVES else name

    def layout(self, fields: tuple[Field, ...]) -> int:
        """A byte that stands for which of `fields` hold records."""
        nested = tuple(self.kinds[field.type] not in PRIMITIVES for field in fields)
        return self._layouts.setdefault(nested, len(self._layouts)) % 256

    def root(self, name: str) -> str:
        """The greatest type that has the representation of `name`."""
        return constant_of(self.kinds[name]) if self.kinds[name] in PRIMITIVES else name

    def is_subtype(self, lower: str, upper: str) -> bool:
        if lower == upper or upper in ANY:
            return True
        if lower in self._members:
            return all(self.is_subtype(member, upper) for member in self._members[lower])
        if any(self.is_subtype(lower, member) for member in self._members.get(upper, ())):
            return True
        return lower in self._bases and self.is_subtype(self._bases[lower], upper)

    def meet(self, left: TypeSet, right: TypeSet) -> TypeSet:
        if (left, right) not in self._meets:
            common = {name for a in left for b in right for name in self._common_subtypes(a, b)}
            self._meets[left, right] = frozenset(common)
        return self._meets[left, right]

    def _common_subtypes(self, a: str, b: str) -> list[str]:
        if self.is_subtype(a, b):
            return [a]
        if self.is_subtype(b, a):
            return [b]
        if a not in self._members:
            a, b = b, a
        return [name for member in self._members.get(a, ()) for name in self._common_subtypes(member, b)]

    def _define(self, name: str, users: tuple[str, ...]) -> None:
        if name in self.kinds:
            return
        node, passage = self.declarations[name]
        if name in users:
            raise passage.error(node, f"type {name} is defined in terms of itself")
        if node.kind in ("record_type", "adt"):
            self.kinds[name] = node.kind.removesuffix("_type")
            return
        for part in node.children:
            self._define(self.resolve(part, passage), (*users, name))
        parts = [self.resolve(part, passage) for part in node.children]
        kinds = {self.kinds[part] for part in parts}
        if node.kind == "subtype":
            if parts[0] in self._members or not kinds <= set(PRIMITIVES):
                raise passage.error(node, f"{parts[0]} is a union, record or ADT and can have no subtype")
            self._bases[name] = parts[0]
        elif len(parts) == 1:
            self._aliases[name] = parts[0]
        elif len(kinds) > 1 or not kinds <= set(PRIMITIVES):
            raise passage.error(node, f"the members of union {name} must share one primitive type")
        else:
            self._members[name] = parts
        self.kinds[name] = kinds.pop()
