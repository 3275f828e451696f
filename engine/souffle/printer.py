"""Writes a checked program as one flat Soufflé file: no includes, macros, components or alternatives."""

import itertools
from collections.abc import Iterator

from ramekin.engine.front.clauses import Clause
from ramekin.engine.front.schema import Declaration
from ramekin.engine.front.syntax import Node
from ramekin.engine.front.types import Field, Types

ESCAPES = str.maketrans({'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
PREFIXES = {"negate": "-", "bnot": "bnot ", "lnot": "lnot "}
WORD_OPERATORS = ("band", "bor", "bxor", "bshl", "bshr", "bshru", "land", "lor", "lxor")


def flat(name: str) -> str:
    """A name from inside a component, spelled so that it can be declared outside."""
    return name.replace(".", "??")


def attributes(fields: tuple[Field, ...]) -> str:
    return ", ".join(f"{field.name}: {flat(field.type)}" for field in fields)


def padded_branches(types: Types) -> set[str]:
    """The branches that get a second field, which is always 0.

    Soufflé stores a lone field beside the tag, and may test it before the tag. Reading what is not a symbol
    as one then crashes it.
    """
    lone = {name: branch.fields[0] for name, branch in types.branches.items() if len(branch.fields) == 1}
    return {name for name, field in lone.items() if types.kinds[field.type] == "symbol"}


def type_declaration(node: Node, padded: set[str]) -> str:
    def fields(owner: Node) -> str:
        own = attributes(tuple(Field(field.text, field.children[0].text) for field in owner.children))
        return f"{own}, pad?: number" if owner.kind == "branch" and owner.text in padded else own

    if node.kind == "record_type":
        return f".type {flat(node.text)} = [{fields(node)}]"
    parts = (
        flat(part.text) + (f" {{{fields(part)}}}" if node.kind == "adt" else "") for part in node.children
    )
    return f".type {flat(node.text)} {'<:' if node.kind == 'subtype' else '='} {' | '.join(parts)}"


def relation_declaration(relation: Declaration, is_inline: bool) -> Iterator[str]:
    words = [f".decl {flat(relation.name)}({attributes(relation.fields)})"]
    words += sorted(relation.qualifiers & {"eqrel", "btree_delete"}) + ["inline"] * is_inline
    if relation.choice_domains:
        domains = (", ".join(relation.fields[i].name for i in domain) for domain in relation.choice_domains)
        words.append("choice-domain " + ", ".join(f"({domain})" for domain in domains))
    yield " ".join(words)
    if relation.size_limit is not None:
        yield f".limitsize {flat(relation.name)}(n={relation.size_limit})"


def with_named_wildcards(clause: Clause) -> Clause:
    """When Soufflé inlines a clause, it may take a `_` of that clause for one of the caller's."""
    serials = itertools.count()

    def named(node: Node) -> Node:
        if node.kind == "wildcard":
            return Node("variable", f"any?{next(serials)}", (), node.offset)
        binds = node.kind in ("atom", "record", "branch") or node.is_equation()
        return node.with_children([named(child) for child in node.children]) if binds else node

    return clause.rewritten(clause.head, tuple(map(named, clause.body)))


def clause_text(clause: Clause) -> str:
    if clause.is_subsumption:
        lesser, greater, *body = clause.body
        return f"{text(lesser)} <= {text(greater)} :- {_list(tuple(body)) or 'true'}."
    return f"{text(clause.head)} :- {_list(clause.body)}." if clause.body else f"{text(clause.head)}."


def text(node: Node) -> str:
    name, children = node.text, node.children
    match node.kind:
        case "string":
            return f'"{name.translate(ESCAPES)}"'
        case "unsigned":
            return f"{name}u"
        case "record":
            return f"[{_list(children)}]"
        case "branch":
            return f"${flat(name)}({_list(children)})"
        case "cast":
            return f"as({text(children[0])}, {flat(name)})"
        case "not":
            return f"!{text(children[0])}"
        case "aggregate":
            return f"({name} {_list(children[1:])} : {{ {_list(children[0].children) or 'true'} }})"
        case "functor" if name == "to_string" and children[0].kind in ("variable", "cast"):
            # Compiled Soufflé spells any stored value as a signed number. A computed one keeps its type.
            return f"to_string(max({_list(children * 2)}))"
        case "functor" if name in PREFIXES:
            return f"({PREFIXES[name]}({text(children[0])}))"
        case "functor" if name in WORD_OPERATORS or not name[0].isalpha():
            return f"(({text(children[0])}) {name} {text(children[1])})"
        case "constraint" if not name[-1].isalpha():
            return f"{text(children[0])} {name} {text(children[1])}"
        case "atom" | "functor" | "constraint":
            return f"{flat(name)}({_list(children)})"
    return name


def _list(nodes: tuple[Node, ...]) -> str:
    return ", ".join(text(node) for node in nodes)
