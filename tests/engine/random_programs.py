"""Random stratified programs, and a naive evaluator that shares no code with the engine."""

import operator
import random
from typing import NamedTuple

COMPARISONS = {"<": operator.lt, "!=": operator.ne, "=": operator.eq, ">=": operator.ge}
AGGREGATES = {"count": len, "sum": sum, "min": min, "max": max}
BRANCHES = {"Leaf": (), "Num": ("number",), "Pair": ("number", "V")}
TYPES = ".type V = Leaf {} | Num {n: number} | Pair {n: number, v: V}"
VARIABLES = {"number": "abc", "V": "uv"}
NUMBERS = 4


class Atom(NamedTuple):
    """A term is an int, a variable's name, "_", or (branch, *terms)."""

    relation: str
    terms: tuple


class Rule(NamedTuple):
    head: Atom
    atoms: list[Atom]
    aggregate: tuple[str, Atom] | None  # binds n; the variable t is aggregated
    successor: str | None  # s = (successor + 1) % NUMBERS
    tests: list[tuple]
    negated: list[Atom]


class RandomProgram:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.levels = {f"r{i}": max(0, (i - 1) // 2) for i in range(9)}
        self.columns = {
            name: ["number", *self.random.choices(["number", "V"], k=self.random.randint(0, 2))]
            for name in self.levels
        }
        self.inputs = ["r0", "r1", "r2", "r4"]
        self.rules = [
            self.rule(name) for name in list(self.levels)[3:] for _ in range(self.random.randint(1, 3))
        ]

    def value(self, type_name: str, depth: int = 0):
        if type_name == "number":
            return self.random.randrange(NUMBERS)
        branch = self.random.choice(list(BRANCHES)[: 3 - (depth > 1)])
        return (branch, *(self.value(field, depth + 1) for field in BRANCHES[branch]))

    def facts(self, count: int) -> list[tuple[str, tuple]]:
        names = self.random.choices(self.inputs, k=count)
        return [(name, tuple(self.value(column) for column in self.columns[name])) for name in names]

    def pattern(self, type_name: str, bound: set[str]):
        roll = self.random.random()
        if roll < 0.15:
            return "_"
        if roll < 0.22:
            return self.value(type_name)
        if type_name == "V" and roll < 0.55:
            branch = self.random.choice(["Num", "Pair"])
            return (branch, *(self.pattern(field, bound) for field in BRANCHES[branch]))
        bound.add(name := self.random.choice(VARIABLES[type_name]))
        return name

    def known(self, type_name: str, bound: set[str]):
        """Only numbers go into new records, so that there are finitely many."""
        names = sorted(name for name in bound if (name in VARIABLES["V"]) == (type_name == "V"))
        if type_name == "V" and self.random.random() < 0.4:
            inner = ("Num", self.known("number", bound))
            return self.random.choice([inner, ("Pair", self.known("number", bound), inner)])
        return self.random.choice(names) if names and self.random.random() < 0.9 else self.value(type_name)

    def lookup(self, names: list[str], bound: set[str]) -> Atom:
        name = self.random.choice(names)
        terms = ("_" if self.random.random() < 0.2 else self.known(c, bound) for c in self.columns[name])
        return Atom(name, tuple(terms))

    def rule(self, head: str) -> Rule:
        choose, chance = self.random.choice, self.random.random
        lower = [name for name, level in self.levels.items() if level < self.levels[head]]
        readable = lower + 2 * [name for name, level in self.levels.items() if level == self.levels[head]]
        bound: set[str] = set()
        names = [choose(readable if chance() < 0.6 else lower) for _ in range(self.random.randint(1, 3))]
        atoms = [Atom(name, tuple(self.pattern(c, bound) for c in self.columns[name])) for name in names]
        aggregate = successor = None
        if chance() < 0.2:
            name, terms = self.lookup(lower, bound)
            aggregate = choose(list(AGGREGATES)), Atom(name, ("t", *terms[1:]))
            bound.add("n")
        if chance() < 0.3:
            successor = self.known("number", bound)
            bound.add("s")
        sides = self.known("number", bound), self.known("number", bound)
        tests = [(choose(list(COMPARISONS)), *sides)] if chance() < 0.25 else []
        negated = [self.lookup(lower, bound) for _ in range(2) if chance() < 0.25]
        terms = tuple(self.known(column, bound) for column in self.columns[head])
        return Rule(Atom(head, terms), atoms, aggregate, successor, tests, negated)

    def text(self) -> str:
        """The rules come first, so that rule number i is on line i + 1."""
        lines = [*map(rule_text, self.rules), TYPES]
        for name, columns in self.columns.items():
            lines.append(f".decl {name}({', '.join(f'x{i}: {c}' for i, c in enumerate(columns))})")
        return "\n".join([*lines, f".input {', '.join(self.inputs)}", f".output {', '.join(self.levels)}"])

    def evaluate(self, facts: list[tuple[str, tuple]]) -> dict[str, set]:
        rows = {name: {row for owner, row in facts if owner == name} for name in self.levels}
        for level in sorted(set(self.levels.values())):
            rules = [rule for rule in self.rules if self.levels[rule.head.relation] == level]
            while new := {
                (rule.head.relation, row)
                for rule in rules
                for row in consequences(rule, [rows[atom.relation] for atom in rule.atoms], rows)
                if row not in rows[rule.head.relation]
            }:
                for name, row in new:
                    rows[name].add(row)
        return rows


def term_text(term) -> str:
    return f"${term[0]}({', '.join(map(term_text, term[1:]))})" if isinstance(term, tuple) else str(term)


def atom_text(atom: Atom) -> str:
    return f"{atom.relation}({', '.join(map(term_text, atom.terms))})"


def rule_text(rule: Rule) -> str:
    body = [*map(atom_text, rule.atoms), *(f"!{atom_text(atom)}" for atom in rule.negated)]
    body += (f"{left} {comparison} {right}" for comparison, left, right in rule.tests)
    if rule.aggregate:
        name, atom = rule.aggregate
        body.append(f"n = {name} {'' if name == 'count' else 't'} : {{ {atom_text(atom)} }}")
    if rule.successor is not None:
        body.append(f"s = ({rule.successor} + 1) % {NUMBERS}")
    return f"{atom_text(rule.head)} :- {', '.join(body)}."


def match(terms: tuple, values: tuple, bindings: dict | None) -> dict | None:
    for term, value in zip(terms, values, strict=True):
        if bindings is None or term == "_":
            continue
        if isinstance(term, tuple):
            bindings = match(term[1:], value[1:], bindings) if term[0] == value[0] else None
        elif isinstance(term, str) and term not in bindings:
            bindings = {**bindings, term: value}
        elif bindings.get(term, term) != value:
            bindings = None
    return bindings


def matches(atom: Atom, rows: set, bindings: dict) -> list[dict]:
    return [found for row in rows if (found := match(atom.terms, row, bindings)) is not None]


def build(term, bindings: dict):
    if isinstance(term, tuple):
        return (term[0], *(build(part, bindings) for part in term[1:]))
    return bindings.get(term, term)


def consequences(rule: Rule, rows_by_atom: list[set], rows: dict[str, set]) -> set:
    solutions: list[dict] = [{}]
    for atom, candidates in zip(rule.atoms, rows_by_atom, strict=True):
        solutions = [found for bindings in solutions for found in matches(atom, candidates, bindings)]
    heads = set()
    for bindings in solutions:
        if rule.aggregate:
            name, atom = rule.aggregate
            terms = [found["t"] for found in matches(atom, rows[atom.relation], bindings)]
            if not terms and name in ("min", "max"):
                continue
            bindings["n"] = AGGREGATES[name](terms)
        if rule.successor is not None:
            bindings["s"] = (build(rule.successor, bindings) + 1) % NUMBERS
        passes = all(COMPARISONS[op](build(a, bindings), build(b, bindings)) for op, a, b in rule.tests)
        if passes and not any(matches(atom, rows[atom.relation], bindings) for atom in rule.negated):
            heads.add(tuple(build(term, bindings) for term in rule.head.terms))
    return heads
