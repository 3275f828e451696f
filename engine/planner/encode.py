"""Writes lowered rules as the 64-bit words that core/program.cpp reads."""

from array import array

from ramekin.engine.front.schema import Schema
from ramekin.engine.front.types import KINDS, PRIMITIVES, Field
from ramekin.engine.planner.lower import Form, Literal, Rule, record_tag

NO_LIMIT = 2**32 - 1


class Encoder:
    def __init__(self, schema: Schema) -> None:
        self.symbols: dict[str, int] = {}
        self.names: dict[str, int] = {}
        self._schema = schema
        self._words: list[int] = []
        self._relations = {name: position for position, name in enumerate(schema.relations)}
        compounds = [
            name
            for name, (node, _) in schema.types.declarations.items()
            if node.kind in ("record_type", "adt")
        ]
        self._types = {name: position for position, name in enumerate((*PRIMITIVES, *compounds))}

    def program(self, rules: list[Rule], strata: dict[str, int]) -> bytes:
        words = self._words
        words.append(len(self._types))
        for name in self._types:
            self._type(name)
        words.append(len(self._relations))
        for name, relation in self._schema.relations.items():
            self._fields(relation.fields)
            limit = NO_LIMIT if relation.size_limit is None else relation.size_limit
            words += (strata[name], limit, len(relation.choice_domains))
            for domain in relation.choice_domains:
                words += (len(domain), *domain)
        words.append(len(rules))
        for rule in rules:
            head = self._relations[rule.clause.head.text]
            words += (head, rule.clause.is_subsumption, rule.register_count, len(rule.constants))
            for register, value in rule.constants.items():
                is_symbol = isinstance(value, str)
                words += (
                    register,
                    self.symbols.setdefault(str(value), len(self.symbols)) if is_symbol else int(value),
                )
            words += (len(rule.head), *rule.head)
            self._body(rule.body)
        return array("q", words).tobytes()

    def _name(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def _type(self, name: str) -> None:
        types = self._schema.types
        branches = {label: branch.fields for label, branch in types.branches.items() if branch.adt == name}
        if name in types.records:
            branches = {"": types.records[name]}
        self._words += (KINDS.index(types.kinds[name]), self._name(name), len(branches))
        for position, (label, fields) in enumerate(branches.items()):
            self._words += (self._name(label), record_tag(types, position, fields))
            self._fields(fields)

    def _fields(self, fields: tuple[Field, ...]) -> None:
        self._words.append(len(fields))
        self._words += (self._types[self._schema.types.storage(field.type)] for field in fields)

    def _body(self, body: list[Literal]) -> None:
        words = self._words
        words.append(len(body))
        for literal in body:
            subject = (
                self._relations[literal.name] if literal.form <= Form.NEGATION else self._name(literal.name)
            )
            words += (literal.form, subject, KINDS.index(literal.kind), literal.result, literal.detail)
            words += (len(literal.operands), *literal.operands)
            if literal.form is Form.AGGREGATE:
                self._body(literal.body)
