"""Rewrites rules, without changing their rows, so that Soufflé can use indexes where they match records.

Soufflé replaces a variable by its pattern everywhere, and then matches a pattern only by scanning. So
`a(x), b(x), x = [y, _]` reads all of `b` for each row of `a`. Three devices prevent that:

- A *twin* is an extra column that repeats a record. The pattern goes there, and the variable still joins.
- A record whose fields are known is built, `x = as(pattern, T)`, and looked up.
- A *view* repeats a relation with some fields of a record as extra columns, to be searched by them.
"""

import collections
import dataclasses
import itertools
from collections.abc import Iterable, Iterator

from ramekin.engine import cache
from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.schema import Schema
from ramekin.engine.front.syntax import Node
from ramekin.engine.front.types import PRIMITIVES, Field
from ramekin.engine.souffle import plans, printer
from ramekin.engine.souffle.joins import PATTERNS, WILDCARD, Join, definition, equation, variable
from ramekin.engine.souffle.patterns import with_single_patterns

# Soufflé's interpreter has no relations of much more than this.
MOST_COLUMNS = 20


class Rewriter:
    """Adds its views to `schema` and `strata`."""

    def __init__(
        self, clauses: list[Clause], schema: Schema, strata: dict[str, int], fixed: Iterable[str]
    ) -> None:
        """The relations in `fixed`, and their rules, stay as they are."""
        self._schema, self._strata = schema, strata
        self._fixed = {*fixed, *_delicate(clauses, schema)}
        self._padded = printer.padded_branches(schema.types)
        self._views: dict[str, str] = {}
        self._waiting = [single for clause in clauses if (single := with_single_patterns(clause))]
        self._twinned: dict[int, dict[int, Node]] = {}  # by the identity of an atom, and by column
        self._twins: dict[str, set[int]] = collections.defaultdict(set)
        self._planned = [self._rewrite(clause) for clause in self._waiting]
        self.twins = {name: sorted(columns) for name, columns in self._twins.items()}

    def clauses(self) -> Iterator[tuple[Clause, str]]:
        """Each clause with its `.plan` line."""
        for clause, plan in self._planned:
            head = self._widened(clause.head, dict(enumerate(clause.head.children)))
            yield clause.rewritten(head, tuple(self._widened(literal) for literal in clause.body)), plan

    def _widened(self, node: Node, twins: dict[int, Node] | None = None) -> Node:
        children = [self._widened(child) if child.children else child for child in node.children]
        if node.kind == "atom":
            twins = twins or self._twinned.get(id(node), {})
            copies = (twins.get(column, WILDCARD) for column in self.twins.get(node.text, ()))
            children += (self._widened(copy) if copy.children else copy for copy in copies)
        elif node.kind == "branch" and node.text in self._padded:
            children.append(Node("number", "0", (), node.offset))
        return node.with_children(children)

    def _rewrite(self, clause: Clause) -> tuple[Clause, str]:
        clause = _without_bare_casts(clause, self._schema)
        if clause.is_subsumption or not any(literal.kind == "atom" for literal in clause.body):
            return clause, ""
        join = Join(_lifted(clause), self._schema)
        versions = plans.orders(join, self._strata)
        is_free = clause.head.text not in self._fixed
        if is_free and any(step.inner_keys for steps in versions for step in steps):
            join = Join(self._with_views(join, versions), self._schema)
            versions = plans.orders(join, self._strata)
        is_recursive = bool(plans.recursive_atoms(join, self._strata))
        plan = plans.directive(join, versions) if is_recursive and len(join.atoms) > 1 else ""
        if not is_free:
            return clause, plan
        atoms = join.atoms if is_recursive else [step.atom for step in versions[0]]
        return clause.rewritten(clause.head, (*atoms, *self._with_twins(join, versions))), plan

    def _with_views(self, join: Join, versions: list[list[plans.Step]]) -> Clause:
        wanted: dict[Node, dict[int, set[str]]] = {}
        for step in itertools.chain(*versions):
            for column, names in step.inner_keys.items():
                wanted.setdefault(step.atom, {}).setdefault(column, set()).update(names)
        body = (self._view(join, each, wanted[each]) if each in wanted else each for each in join.clause.body)
        return join.clause.rewritten(join.clause.head, tuple(body))

    def _view(self, join: Join, atom: Node, keys: dict[int, set[str]]) -> Node:
        relation = self._schema.relations[atom.text]
        columns = [variable(f"x{position}") for position in range(len(atom.children))]
        body, fields, terms = [atom.with_children(columns)], list(relation.fields), list(atom.children)
        for column, names in sorted(keys.items()):
            record = atom.children[column].text
            reached = {n.text for n in join.narrowed(record, {name: name for name in names}).walk()}
            renamed: dict[str, str] = {}
            for term, type_name in join.leaves[record]:
                if term.kind == "variable" and term.text in names & reached and term.text not in renamed:
                    renamed[term.text] = f"field?{len(fields)}"
                    fields.append(Field(renamed[term.text], type_name))
                    terms.append(term)
            if renamed:
                body.append(equation(columns[column], join.narrowed(record, renamed)))
        if len(body) == 1 or atom.text in self._fixed or len(fields) > MOST_COLUMNS:
            return atom
        text = ", ".join(map(printer.text, body))
        if text not in self._views:
            name = self._views[text] = f"{atom.text}?{cache.digest(text.encode())[:8]}"
            self._schema.relations[name] = dataclasses.replace(relation, name=name, fields=tuple(fields))
            self._strata[name] = self._strata[atom.text]
            head = Node("atom", name, (*columns, *(variable(f.name) for f in fields[len(columns) :])), 0)
            self._waiting.append(join.clause.rewritten(head, tuple(body)))
        return Node("atom", self._views[text], tuple(terms), 0)

    def _with_twins(self, join: Join, versions: list[list[plans.Step]]) -> list[Node]:
        """The literals other than atoms, with each pattern moved off a variable that is needed whole."""
        others = [literal for literal in join.clause.body if literal.kind != "atom"]
        joined = [node.text for atom in join.atoms for node in atom.children if node.kind == "variable"]
        joined += [leaf.term.text for leaves in join.leaves.values() for leaf in leaves]
        for name in join.leaves:
            built = [any(name in step.built for step in steps) for steps in versions]
            parts = variable(f"{name}?parts")
            # Only a column gives a record a type, but a branch has its own.
            if not (all(built) and join.patterns[name][0].kind == "branch"):
                is_needed_whole = any(built) or joined.count(name) > 1
                if not is_needed_whole or not self._add_twin(*join.columns[name], parts):
                    continue
            others = [_moved(literal, name, parts) for literal in others]
            if any(built):
                others.append(equation(variable(name), Node("cast", join.type_of(name), (parts,), 0)))
        return others

    def _add_twin(self, atom: Node, column: int, term: Node) -> bool:
        if (
            atom.text in self._fixed
            or len(atom.children) + len(self._twins[atom.text] | {column}) > MOST_COLUMNS
        ):
            return False
        self._twins[atom.text].add(column)
        self._twinned.setdefault(id(atom), {})[column] = term
        return True


def _delicate(clauses: list[Clause], schema: Schema) -> Iterator[str]:
    """The relations whose rows could change if they had another column, or were copied."""
    for name, relation in schema.relations.items():
        if "eqrel" in relation.qualifiers or relation.choice_domains or relation.size_limit is not None:
            yield name
    for clause in clauses:
        inner = (node for term in clause.head.children if term.kind in PATTERNS for node in term.walk())
        generates = any(
            node.kind == "aggregate" or (node.kind, node.text) == ("functor", "range") for node in inner
        )
        counts = any((node.kind, node.text) == ("functor", "autoinc") for node in clause.nodes())
        if clause.is_subsumption or generates or counts:
            yield clause.head.text


def _moved(literal: Node, name: str, parts: Node) -> Node:
    patterns = [term for defined, term in definition(literal) if defined == name and term.kind in PATTERNS]
    return equation(parts, patterns[0]) if patterns else literal


def _lifted(clause: Clause) -> Clause:
    """Replaces each pattern in a column by a variable. Every atom becomes a node of its own."""
    names: dict[object, Node] = {}
    equations: list[Node] = []

    def lift(term: Node) -> Node:
        if term.kind not in PATTERNS:
            return term
        # Records that are spelled alike may differ in type.
        is_shared = term.kind == "branch" and all(
            node.kind not in ("wildcard", "functor") for node in term.walk()
        )
        key = printer.text(term) if is_shared else object()
        if key not in names:
            names[key] = variable(f"record?{len(names)}")
            equations.append(equation(names[key], term))
        return names[key]

    body = [
        each.with_children([*map(lift, each.children)]) if each.kind == "atom" else each
        for each in clause.body
    ]
    return clause.rewritten(clause.head, (*body, *equations))


def _without_bare_casts(clause: Clause, schema: Schema) -> Clause:
    """Soufflé skips the comparison of a field with `as(x, T)`, but not with `max(as(x, T), as(x, T))`."""
    nodes = [node for literal in clause.body for node in literal.walk()]
    if all(node.kind != "cast" for node in nodes):
        return clause
    fields = {
        f.text for node in nodes if node.kind in PATTERNS for f in node.children if f.kind == "variable"
    }
    bound = {
        term.text
        for node in nodes
        if node.kind in (*PATTERNS, "atom") or node.is_equation()
        for term in node.children
        if term.kind == "variable"
    }

    def guarded(cast: Node) -> Node:
        operand = cast
        while operand.kind == "cast":
            (operand,) = operand.children
        is_binding = operand.kind == "wildcard" or (operand.kind == "variable" and operand.text not in bound)
        if is_binding or schema.types.kinds[cast.text] not in PRIMITIVES:
            return operand
        return Node("functor", "max", (cast, cast), cast.offset)

    def visit(node: Node) -> Node:
        # Soufflé puts the other side of an equation in the place of a field.
        is_field = node.kind in PATTERNS or any(name in fields for name, _ in definition(node))
        children = [visit(child) for child in node.children]
        return node.with_children([guarded(c) if is_field and c.kind == "cast" else c for c in children])

    return clause.rewritten(clause.head, tuple(map(visit, clause.body)))
