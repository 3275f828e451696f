"""Lowers a typed clause to the core's flat form, and checks that its variables are bound.

Every term becomes a register. A record pattern becomes a literal that the planner may run in either
direction, and an equation makes two registers one.
"""

import enum
import itertools
import struct
from dataclasses import dataclass, field

from ramekin.engine.errors import DatalogError
from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.schema import Schema
from ramekin.engine.front.scopes import written_name
from ramekin.engine.front.syntax import Node
from ramekin.engine.front.typecheck import Typing
from ramekin.engine.front.types import Field, Types

WILDCARD = -1


class UnboundTerm(DatalogError):
    """A clause uses a variable that nothing binds."""


class Form(enum.IntEnum):
    ATOM = 0
    NEGATION = 1
    RECORD = 2
    FUNCTOR = 3
    CONSTRAINT = 4
    RANGE = 5
    AGGREGATE = 6


@dataclass(slots=True)
class Literal:
    form: Form
    node: Node
    name: str  # of the relation or operator
    operands: list[int]
    kind: str = "number"
    result: int = WILDCARD
    detail: int = WILDCARD  # a record's tag, or the term that is aggregated
    body: list["Literal"] = field(default_factory=list)


@dataclass(slots=True)
class Rule:
    clause: Clause
    head: list[int]
    body: list[Literal]
    register_count: int
    constants: dict[int, int | str]


def record_tag(types: Types, position: int, fields: tuple[Field, ...]) -> int:
    """The first word of a stored record; see Records in core/values.hpp.

    The core takes a record to be newer than the records in it. So one that holds a record must never share
    its storage with an older one that holds the same bits as a number, and the tag tells them apart.
    """
    return 0x5A << 48 | types.layout(fields) << 40 | position << 16 | len(fields)


def lower(clause: Clause, schema: Schema) -> Rule:
    return _Lowering(clause, schema).rule()


class _Lowering:
    def __init__(self, clause: Clause, schema: Schema) -> None:
        self.clause, self.schema, self.typing = clause, schema, Typing(clause, schema)
        self.terms: list[Node] = []  # by register: the first term that it stands for
        self.variables: dict[str, int] = {}
        self.constants: dict[int | str, int] = {}
        self.merged: dict[int, int] = {}
        self.uses: dict[int, int] = {}
        self.fixed: set[int] = set()
        self.body: list[Literal] = []
        self.first_local = 0

    def rule(self) -> Rule:
        clause = self.clause
        # Outer variables get their registers before any aggregate, so that those above a mark are its own.
        if any(
            literal.kind != "atom" or any(t.children for t in literal.children) for literal in clause.body
        ):
            self._declare([clause.head, *clause.body])
        for literal in clause.body:
            self._literal(literal)
        head = [] if clause.is_subsumption else [self._term(term) for term in clause.head.children]
        head = self._settle(head)
        self._settle_body(self.body)
        if self.merged:
            self._check_branches()
        self._check_bound(self.body, set(self.fixed), head)
        constants = {register: value for value, register in self.constants.items()}
        return Rule(clause, head, self.body, len(self.terms), constants)

    def _declare(self, nodes: list[Node]) -> None:
        while nodes:
            node = nodes.pop()
            if node.kind == "variable":
                self._term(node)
            elif node.kind != "aggregate":
                nodes += node.children

    def _register(self, term: Node) -> int:
        self.terms.append(term)
        return len(self.terms) - 1

    def _constant(self, value: int | str, term: Node) -> int:
        if value not in self.constants:
            self.constants[value] = self._register(term)
            self.fixed.add(self.constants[value])
        return self.constants[value]

    def _literal(self, node: Node) -> None:
        if node.kind in ("atom", "not"):
            atom, form = (node, Form.ATOM) if node.kind == "atom" else (node.children[0], Form.NEGATION)
            is_open = form is Form.NEGATION
            operands = [
                WILDCARD if is_open and t.kind == "wildcard" else self._term(t) for t in atom.children
            ]
            self.body.append(Literal(form, atom, atom.text, operands))
        elif node.kind == "constraint":
            operands = [self._term(term) for term in node.children]
            kind = self.typing.kind(node.children[0])
            # Registers are equal bit by bit, but 0.0 = -0.0, so an equation of floats is merged only to bind.
            is_test = node.text != "=" or (kind == "float" and all(map(self._has_own_value, node.children)))
            if is_test or not self._merge(*operands):
                self.body.append(Literal(Form.CONSTRAINT, node, node.text, operands, kind))
        elif node.text == "false":
            self.body.append(Literal(Form.CONSTRAINT, node, "!=", [self._constant(0, node)] * 2))

    def _has_own_value(self, term: Node) -> bool:
        if term.kind == "cast":
            return self._has_own_value(term.children[0])
        atoms = (literal for literal in self.clause.body if literal.kind == "atom")
        is_column = any(column.is_variable(term.text) for atom in atoms for column in atom.children)
        return is_column if term.kind == "variable" else term.kind != "wildcard" and term.text != "range"

    def _merge(self, left: int, right: int) -> bool:
        """False if both have their values from elsewhere: constants, or the parameters of an aggregate."""
        older, newer = sorted(self._roots([left, right]))
        for lost, kept in ((newer, older), (older, newer)):
            if lost != kept and lost >= self.first_local and lost not in self.fixed:
                self.merged[lost] = kept
                return True
        return older == newer

    def _term(self, term: Node) -> int:
        kind = term.kind
        if kind == "variable":
            if term.text not in self.variables:
                self.variables[term.text] = self._register(term)
            return self.variables[term.text]
        if kind == "wildcard":
            return self._register(term)
        if kind == "cast":
            return self._term(term.children[0])
        if kind == "aggregate":
            return self._aggregate(term)
        if kind not in ("record", "branch", "functor"):
            return self._constant(term.text if kind == "string" else self._bits(term), term)
        operands = [self._term(child) for child in term.children]
        literal = Literal(Form.RECORD, term, term.text, operands, result=self._register(term))
        if kind == "functor":
            literal.form = Form.RANGE if term.text == "range" else Form.FUNCTOR
            literal.kind = self.typing.kind(term.children[0]) if operands else "number"
        else:
            types = self.schema.types
            if kind == "branch":
                _, position, fields = types.branches[term.text]
            else:
                position, fields = 0, self.typing.record_fields(term)
            literal.detail = self._constant(record_tag(types, position, fields), term)
        self.body.append(literal)
        return literal.result

    def _bits(self, term: Node) -> int:
        if term.kind == "nil":
            return 0
        kind = self.typing.kind(term)
        if kind == "float":
            return int.from_bytes(struct.pack(">d", float(term.text)), signed=True)
        value, least = int(term.text), -(2**63) if kind == "number" else 0
        if not least <= value < least + 2**64:
            raise self.clause.passage.error(term, f"{term.text} is not a 64-bit {kind}")
        return value if value < 2**63 else value - 2**64

    def _aggregate(self, term: Node) -> int:
        inner, *targets = term.children
        literal = Literal(Form.AGGREGATE, term, term.text, [], result=self._register(term))
        enclosing = self.body, self.first_local
        self.body, self.first_local = literal.body, len(self.terms)
        self._declare([inner, *targets])
        for node in inner.children:
            self._literal(node)
        if targets:
            literal.detail, literal.kind = self._term(targets[0]), self.typing.kind(targets[0])
        used = {self.variables[name] for name in term.variables()}
        literal.operands = sorted(register for register in used if register < self.first_local)
        self.body, self.first_local = enclosing
        self.body.append(literal)
        return literal.result

    def _roots(self, registers: list[int]) -> list[int]:
        while not self.merged.keys().isdisjoint(registers):
            registers = [self.merged.get(register, register) for register in registers]
        return registers

    def _settle(self, registers: list[int]) -> list[int]:
        registers = self._roots(registers)
        for register in registers:
            self.uses[register] = self.uses.get(register, 0) + 1
        return registers

    def _settle_body(self, body: list[Literal]) -> None:
        for literal in body:
            *literal.operands, literal.result, literal.detail = self._settle(
                [*literal.operands, literal.result, literal.detail]
            )
            if literal.body:
                self._settle_body(literal.body)

    def _check_branches(self) -> None:
        """Refuses `x = $A(), x = $B(_)` where no atom binds x. It never matches, and crashes Soufflé."""
        records = [literal for literal in self.body if literal.form is Form.RECORD]
        tags = {record.result: record.detail for record in records}
        if all(tags[record.result] == record.detail for record in records):
            return
        stored = self.fixed.union(*(literal.operands for literal in self.body if literal.form is Form.ATOM))
        for _ in records:
            stored = stored.union(*(record.operands for record in records if record.result in stored))
        for built, pattern in itertools.permutations(records, 2):
            is_clash = built.result == pattern.result and built.detail != pattern.detail
            if is_clash and built.result not in stored and not stored.issuperset(pattern.operands):
                problem = f"this ${pattern.name} can never equal the ${built.name} that it is matched against"
                raise self.clause.passage.error(pattern.node, problem)

    def _check_bound(self, body: list[Literal], bound: set[int], results: list[int]) -> None:
        bound.add(WILDCARD)
        waiting = body
        while waiting:
            blocked = []
            for literal in waiting:
                if literal.form is Form.ATOM or (literal.form is Form.RECORD and literal.result in bound):
                    bound.update(literal.operands)
                    # What is bound here and used nowhere else need not be bound at all.
                    literal.operands = [
                        r if self.uses[r] > 1 or r in self.fixed else WILDCARD for r in literal.operands
                    ]
                elif not bound.issuperset(literal.operands):
                    blocked.append(literal)
                else:
                    if literal.form is Form.AGGREGATE:
                        self._check_bound(literal.body, self.fixed | set(literal.operands), [literal.detail])
                    bound.add(literal.result)
            if len(blocked) == len(waiting):
                break
            waiting = blocked
        unbound = {*results, *(register for literal in waiting for register in literal.operands)} - bound
        if unbound:
            self._refuse_unbound(unbound)

    def _refuse_unbound(self, unbound: set[int]) -> None:
        roots = self._roots(list(range(len(self.terms))))
        terms = [term for term, root in zip(self.terms, roots, strict=True) if root in unbound]
        term = min(terms, key=lambda term: (term.kind not in ("variable", "wildcard"), term.offset))
        if term.kind == "variable":
            uses = (node for node in self.clause.nodes() if node.is_variable(term.text))
            term = min(uses, key=lambda node: node.offset)
            problem = f"variable {written_name(term.text)} is not bound by a positive atom or an equation"
        elif term.kind == "wildcard":
            problem = "_ has no value here; use it in a positive atom, or as a whole column of a negated one"
        else:
            problem = f"this {term.kind} depends on its own value"
        raise UnboundTerm(self.clause.passage.place(term.offset).describe(problem))
