"""From rule files to a checked plan. This is the slow half of loading; program.py caches its result."""

import contextlib
import dataclasses
import gc
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ramekin.engine.errors import DatalogError
from ramekin.engine.front import components, parse
from ramekin.engine.front.clauses import Clause, split
from ramekin.engine.front.preprocess import Preprocessor
from ramekin.engine.front.schema import Declaration, Schema
from ramekin.engine.front.scopes import resolve_aggregates
from ramekin.engine.front.syntax import Node, Statement
from ramekin.engine.front.typecheck import Typing
from ramekin.engine.plan import Plan, Relation, Sources
from ramekin.engine.planner.encode import Encoder
from ramekin.engine.planner.inline import Inliner
from ramekin.engine.planner.lower import Rule, UnboundTerm, lower
from ramekin.engine.planner.strata import reads, stratify

RECURSION_LIMIT = 5000


class Flattened(NamedTuple):
    schema: Schema
    clauses: list[Clause]
    digests: dict[str, str | None]


def read(sources: Sources) -> Flattened:
    with _compiling():
        preprocessor = Preprocessor([Path(folder) for folder in sources.include_dirs], sources.macros)

        def flattened(paths: tuple[str, ...]) -> list[Statement]:
            passages = (passage for path in paths for passage in preprocessor.passages(Path(path)))
            return components.instantiate(parse.statements(passages))

        statements = flattened(sources.paths[:1] if sources.has_base else sources.paths)
        if sources.has_base:
            statements += components.shadowing(flattened(sources.paths[1:]), statements)
        for number, path in enumerate(sources.apart, 1):
            statements += components.qualify(flattened((path,)), f"apart{number}")
        schema = Schema(statements)
        clauses = [c for s in statements if s.node.kind in ("clause", "subsumption") for c in split(s)]
    return Flattened(schema, clauses, preprocessor.digests)


def compile_plan(sources: Sources) -> Plan:
    with _compiling():
        schema, clauses, digests = read(sources)
        declared = list(schema.relations.values())
        rules = _close_equivalences(_lower_all(clauses, schema), schema)
        encoder = Encoder(schema)
        strata = stratify(schema.relations, rules)
        code = encoder.program(rules, strata)
        return Plan(
            digests=digests,
            relations=[_describe(declaration, schema, strata[declaration.name]) for declaration in declared],
            tables=list(schema.relations),
            symbols=list(encoder.symbols),
            names=list(encoder.names),
            places="\n".join(_place(rule.clause) for rule in rules),
            code=code,
        )


@contextlib.contextmanager
def _compiling() -> Iterator[None]:
    """Syntax trees hold no cycles, so collecting garbage while they grow only wastes time."""
    was_collecting, limit = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    try:
        yield
    except RecursionError:
        raise DatalogError("the program has a term or a type that is nested too deeply") from None
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()


def _lower_all(clauses: list[Clause], schema: Schema) -> list[Rule]:
    inliner = Inliner(clauses, schema)
    # Inlining would hide a clause's type errors, or report them at the places where it is used.
    for clause in clauses if inliner.definitions else ():
        Typing(resolve_aggregates(clause), schema)
    rules: list[Rule] = []
    uncomputable: dict[str, UnboundTerm] = {}
    for clause in clauses:
        try:
            rules += [lower(resolve_aggregates(expanded), schema) for expanded in inliner.expand(clause)]
        except UnboundTerm as error:
            if clause.head.text not in inliner.definitions:
                raise
            uncomputable[clause.head.text] = error
    # An inline relation is still read where an aggregate names it.
    for rule in rules if uncomputable else ():
        for literal, _ in reads(rule.body):
            if literal.name in uncomputable:
                raise uncomputable[literal.name]
    return rules


def _place(clause: Clause) -> str:
    return json.dumps([clause.head.text, *clause.passage.place(clause.head.offset)])


def _describe(declaration: Declaration, schema: Schema, stratum: int) -> Relation:
    node, passage = declaration.statement
    line = passage.line_of(node.offset)
    return Relation(
        name=declaration.name,
        columns=tuple(field.name for field in declaration.fields),
        types=tuple(attribute.children[0].text for attribute in node.all("attribute")),
        storage=tuple(schema.types.storage(field.type) for field in declaration.fields),
        stratum=stratum,
        doc=passage.docs.get(line, ""),
        file=passage.file,
        line=line,
        directives=declaration.directives,
    )


def _close_equivalences(rules: list[Rule], schema: Schema) -> list[Rule]:
    """Sends the rows of each eqrel to a table of links, and derives the relation by walking those.

    Joining the relation with itself would take cubic time in the size of a class.
    """
    for name, declaration in list(schema.relations.items()):
        if "eqrel" not in declaration.qualifiers:
            continue
        node, passage = declaration.statement
        links = f"{name} link"
        schema.relations[links] = dataclasses.replace(declaration, name=links, choice_domains=[])
        for rule in rules:
            if rule.clause.head.text == name:
                rule.clause = rule.clause.rewritten(rule.clause.head.with_text(links), rule.clause.body)

        def atom(relation: str, variables: str, offset: int = node.offset) -> Node:
            return Node("atom", relation, tuple(Node("variable", v, (), offset) for v in variables), offset)

        for link in ("bc", "cb"):
            rules.append(lower(Clause(atom(name, "bb"), (atom(links, link),), passage), schema))
            rules.append(
                lower(Clause(atom(name, "ac"), (atom(name, "ab"), atom(links, link)), passage), schema)
            )
    return rules
