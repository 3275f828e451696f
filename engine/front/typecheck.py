"""Infers the type of every term in a clause, by Soufflé's rules.

Each term starts with any type. Positive atoms, record fields and comparisons narrow it; the head and
negated atoms only fix its representation, and the head then demands a subtype of each column.
"""

from ramekin.engine.errors import DatalogError, suggestion
from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.schema import Schema
from ramekin.engine.front.scopes import written_name
from ramekin.engine.front.syntax import Node
from ramekin.engine.front.types import ANY, KINDS, PRIMITIVES, Field, TypeSet, constant_of


def _any_of(*kinds: str) -> TypeSet:
    return frozenset(constant_of(kind) for kind in kinds)


NUMBER, FLOAT, SYMBOL = _any_of("number"), _any_of("float"), _any_of("symbol")
INTEGER = _any_of("number", "unsigned")
NUMERIC = INTEGER | FLOAT
PRIMITIVE = NUMERIC | SYMBOL
LITERALS = {"string": SYMBOL, "number": NUMERIC, "float": FLOAT, "unsigned": _any_of("unsigned")}
MANY = 1000

# Functors whose operands and result share one primitive: the choices, and the least and most operands.
UNIFORM: dict[str, tuple[TypeSet, int, int]] = {
    **dict.fromkeys(("-", "*", "/", "^"), (NUMERIC, 2, 2)),
    **dict.fromkeys(("%", "band", "bor", "bxor", "bshl", "bshr", "bshru"), (INTEGER, 2, 2)),
    **dict.fromkeys(("land", "lor", "lxor"), (INTEGER, 2, 2)),
    **dict.fromkeys(("bnot", "lnot"), (INTEGER, 1, 1)),
    **dict.fromkeys(("min", "max"), (PRIMITIVE, 2, MANY)),
    "+": (PRIMITIVE, 2, 2),
    "negate": (NUMBER | FLOAT, 1, 1),
    "range": (NUMERIC, 2, 3),
    "cat": (SYMBOL, 1, MANY),
}
# The other functors: their operands, and their result.
SIGNATURES: dict[str, tuple[tuple[TypeSet, ...], TypeSet]] = {
    "ord": ((ANY,), NUMBER),
    "strlen": ((SYMBOL,), NUMBER),
    "substr": ((SYMBOL, NUMBER, NUMBER), SYMBOL),
    "to_number": ((PRIMITIVE,), NUMBER),
    "to_unsigned": ((PRIMITIVE,), _any_of("unsigned")),
    "to_float": ((PRIMITIVE,), FLOAT),
    "to_string": ((PRIMITIVE,), SYMBOL),
    "autoinc": ((), NUMBER),
}


class Typing:
    """The types of one clause's terms. Making one checks the clause."""

    def __init__(self, clause: Clause, schema: Schema) -> None:
        self._schema, self._types, self._passage = schema, schema.types, clause.passage
        self._known: dict[str | int, TypeSet] = {}  # variables by name, other terms by identity
        self._untyped: list[Node] = []
        self._has_changed = self._has_links = True
        # Atoms go first, so that a clash is reported at the term that disagrees with them.
        body = sorted(clause.body, key=lambda literal: literal.kind != "atom")
        while self._has_changed and self._has_links:
            self._has_changed = self._has_links = False
            self._untyped.clear()
            for literal in body:
                self._literal(literal)
            self._atom(clause.head, narrows=False)
        for record in self._untyped:
            raise self._error(
                record, "this record has no type; only a column or a field gives it one, as(...) does not"
            )
        self._check_head(clause.head)

    def kind(self, term: Node) -> str:
        """How `term` is represented. A literal that could be of several kinds is a number."""
        names = self._known.get(term.text if term.kind == "variable" else id(term), ANY)
        return "number" if names == ANY else min((self._types.kinds[name] for name in names), key=KINDS.index)

    def record_fields(self, term: Node) -> tuple[Field, ...]:
        return self._types.records[min(self._known[id(term)])]

    def _error(self, node: Node, problem: str) -> DatalogError:
        return self._passage.error(node, problem)

    def _literal(self, literal: Node) -> None:
        if literal.kind == "atom":
            self._atom(literal, narrows=True)
        elif literal.kind == "not":
            self._atom(literal.children[0], narrows=False)
        elif literal.kind == "constraint":
            self._has_links = True
            left, right = literal.children
            allowed = ANY if literal.text in ("=", "!=") else PRIMITIVE if literal.text[0] in "<>" else SYMBOL
            found = self._term(right, self._term(left, allowed))
            if found != self._known.get(left.text if left.kind == "variable" else id(left), ANY):
                self._term(left, found)

    def _atom(self, atom: Node, narrows: bool) -> None:
        fields = self._schema.relation(atom, self._passage).fields
        self._check_count(atom, fields, f"relation {atom.text}", "column")
        for term, field in zip(atom.children, fields, strict=True):
            self._term(term, frozenset((field.type if narrows else self._types.root(field.type),)))

    def _check_count(self, node: Node, fields: tuple[Field, ...], owner: str, noun: str) -> None:
        if len(node.children) != len(fields):
            names = ", ".join(field.name for field in fields)
            count = f"{len(fields)} {noun}{'' if len(fields) == 1 else 's'}"
            raise self._error(node, f"{owner} has {count} ({names}), not {len(node.children)}")

    def _check_head(self, head: Node) -> None:
        for term, field in zip(head.children, self._schema.relations[head.text].fields, strict=True):
            found = self._known[term.text if term.kind == "variable" else id(term)]
            for name in found - PRIMITIVE:
                if name != field.type and not self._types.is_subtype(name, field.type):
                    raise self._error(
                        term,
                        f"{_describe(term)} has type {_show(found)}, but column {field.name} of "
                        f"{head.text} has type {field.type}; convert it with as(..., {field.type})",
                    )

    def _narrow(self, term: Node, allowed: TypeSet) -> TypeSet:
        key = term.text if term.kind == "variable" else id(term)
        before = self._known.get(key, ANY)
        if before == allowed:
            return before
        after = allowed if before is ANY else self._types.meet(before, allowed)
        if not after:
            raise self._error(
                term, f"{_describe(term)} has type {_show(before)}, but {_show(allowed)} is needed"
            )
        if after != before:
            self._known[key] = after
            self._has_changed = True
        return after

    def _term(self, term: Node, allowed: TypeSet) -> TypeSet:
        kind = term.kind
        if kind in LITERALS:
            self._known.setdefault(id(term), LITERALS[kind])
        elif kind == "branch":
            self._branch(term)
        elif kind in ("record", "nil"):
            return self._record(term, allowed)
        elif kind == "cast":
            self._cast(term)
        elif kind == "functor":
            self._functor(term, allowed)
        elif kind == "aggregate":
            self._aggregate(term, allowed)
        return self._narrow(term, allowed)

    def _fields(self, term: Node, fields: tuple[Field, ...], owner: str) -> None:
        self._check_count(term, fields, owner, "field")
        for child, field in zip(term.children, fields, strict=True):
            self._term(child, frozenset((field.type,)))

    def _branch(self, term: Node) -> None:
        branch = self._types.branches.get(term.text)
        if branch is None:
            hint = suggestion(term.text, self._types.branches)
            raise self._error(term, f"branch {term.text} is not declared{hint}")
        self._known.setdefault(id(term), frozenset((branch.adt,)))
        self._fields(term, branch.fields, f"branch {term.text}")

    def _record(self, term: Node, allowed: TypeSet) -> TypeSet:
        found = self._narrow(term, allowed)
        name = min(found)
        if found == ANY:
            if term.kind == "record":
                self._untyped.append(term)
        elif name not in self._types.records:
            raise self._error(term, f"{_describe(term)} stands where {_show(found)} is needed")
        elif term.kind == "record":
            self._fields(term, self._types.records[name], f"record type {name}")
        return found

    def _cast(self, term: Node) -> None:
        self._has_links = True
        target = self._types.resolve(term, self._passage)
        self._known.setdefault(id(term), frozenset((target,)))
        (operand,) = term.children
        self._term(operand, frozenset((target,)) if operand.kind in (*LITERALS, "nil") else ANY)

    def _roots(self, found: TypeSet) -> TypeSet:
        return frozenset(self._types.root(name) for name in found)

    def _functor(self, term: Node, allowed: TypeSet) -> None:
        self._has_links = True
        if term.text in SIGNATURES:
            operands, result = SIGNATURES[term.text]
            least = most = len(operands)
        else:
            result, least, most = UNIFORM[term.text]
        if not least <= len(term.children) <= most:
            count = least if least == most else f"{least} to {most}"
            raise self._error(term, f"{term.text} takes {count} operands, not {len(term.children)}")
        self._known.setdefault(id(term), result)
        if term.text in SIGNATURES:
            for child, operand in zip(term.children, operands, strict=True):
                self._term(child, operand)
            return
        shared = self._roots(self._narrow(term, allowed))
        for child in term.children:
            shared = self._roots(self._term(child, shared))
        self._narrow(term, shared)

    def _aggregate(self, term: Node, allowed: TypeSet) -> None:
        self._has_links = True
        body, *targets = term.children
        for literal in body.children:
            self._literal(literal)
        self._known.setdefault(id(term), {"count": NUMBER, "mean": FLOAT}.get(term.text, NUMERIC))
        if term.text == "mean":
            self._term(targets[0], NUMERIC)
        elif targets:
            self._narrow(term, self._term(targets[0], self._narrow(term, allowed)))


def _describe(term: Node) -> str:
    if term.kind == "variable":
        return f"variable {written_name(term.text)}"
    if term.kind in ("functor", "aggregate"):
        return f"the result of {term.text}"
    return {"nil": "nil", "branch": f"${term.text}"}.get(term.kind, f"this {term.kind}")


def _show(found: TypeSet) -> str:
    if found >= NUMERIC:
        return "number" if found == NUMERIC else "number or symbol"
    names = {constant_of(kind): kind for kind in PRIMITIVES}
    return " or ".join(sorted(names.get(name, name) for name in found))
