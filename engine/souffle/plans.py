"""Chooses join orders. Soufflé joins in written order, which is slow unless the new rows come first.

The search is the native planner's: start from the new rows, then take the cheapest atom. A Soufflé program is
fixed before it sees any facts, so cost comes from which columns are bound instead of from measured fan-out.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ramekin.engine.front.syntax import Node
from ramekin.engine.front.types import PRIMITIVES
from ramekin.engine.souffle.joins import Join

# How much a known value narrows a search: a record most, then an identifier, then a bare number or symbol.
RECORD_WEIGHT, SUBTYPE_WEIGHT, PRIMITIVE_WEIGHT = 4.0, 3.0, 1.0
# Relations tend to have their keys first.
LATER_COLUMN = 0.7


class Step(NamedTuple):
    atom: Node
    built: frozenset[str]
    """The records that are put together, to be looked up."""
    inner_keys: Mapping[int, frozenset[str]]
    """By column, the known fields of a record that the atom is best searched by."""


def orders(join: Join, strata: Mapping[str, int]) -> list[list[Step]]:
    """An order for each recursive atom, or the only one of a rule that has none."""
    firsts = recursive_atoms(join, strata) or join.atoms[:1]
    return [_order(join, first) for first in firsts]


def recursive_atoms(join: Join, strata: Mapping[str, int]) -> list[Node]:
    return [atom for atom in join.atoms if strata[atom.text] == strata[join.clause.head.text]]


def directive(join: Join, versions: list[list[Step]]) -> str:
    positions = {id(atom): str(position) for position, atom in enumerate(join.atoms, 1)}
    lists = (",".join(positions[id(step.atom)] for step in steps) for steps in versions)
    return ".plan " + ", ".join(f"{version}:({order})" for version, order in enumerate(lists))


def _order(join: Join, first: Node) -> list[Step]:
    known: set[str] = set()
    _add_computed(join, known)
    constants = set(known)
    steps = [_step(join, first, known, constants)[1]._replace(inner_keys={})]
    waiting = list(join.atoms)
    while True:
        atom = steps[-1].atom
        waiting.remove(atom)
        if not waiting:
            return steps
        for term in atom.children:
            if term.kind == "variable":
                known.add(term.text)
                if join.columns[term.text][0] is atom:
                    leaves = join.leaves.get(term.text, ())
                    known.update(leaf.term.text for leaf in leaves if leaf.term.kind == "variable")
        _add_computed(join, known)
        steps.append(min((_step(join, atom, known, constants) for atom in waiting), key=lambda s: s[0])[1])


def _step(join: Join, atom: Node, known: set[str], constants: set[str]) -> tuple[tuple[int, float], Step]:
    """What joining `atom` next would cost, and how it would be done."""
    built: set[str] = set()
    inner: dict[int, frozenset[str]] = {}
    key = inner_key = bound = free = 0.0
    fields = join.schema.relations[atom.text].fields
    for position, (term, field) in enumerate(zip(atom.children, fields, strict=True)):
        weight = _weight(join, field.type)
        share = weight * LATER_COLUMN**position
        needed = term.variables()
        if term.kind == "variable" and term.text not in known and join.can_build(term.text, known):
            built.add(term.text)
            needed = {name for leaf in join.leaves[term.text] for name in leaf.term.variables()}
        if term.kind != "wildcard" and needed <= known:
            bound += share
            key += 0 if needed <= constants else weight
            continue
        free += share
        leaves = join.leaves.get(term.text, ()) if term.kind == "variable" else ()
        if keys := [k for k in leaves if k.term.kind == "variable" and k.term.text in known - constants]:
            inner[position] = frozenset(leaf.term.text for leaf in keys)
            inner_key += sum(_weight(join, leaf.type) for leaf in keys)
    # Searching by a field takes another relation, so it must be clearly better.
    if key >= min(inner_key, SUBTYPE_WEIGHT):
        inner, inner_key = {}, 0
    rank = 0 if not free else 1 if key >= SUBTYPE_WEIGHT else 2 if inner_key > key + 1 else 3 if key else 4
    return (5 if rank == 4 and not inner else rank, free / (bound + free or 1)), Step(
        atom, frozenset(built), inner
    )


def _weight(join: Join, type_name: str) -> float:
    if type_name in PRIMITIVES:
        return PRIMITIVE_WEIGHT
    return SUBTYPE_WEIGHT if join.schema.types.kinds[type_name] in PRIMITIVES else RECORD_WEIGHT


def _add_computed(join: Join, known: set[str]) -> None:
    """Soufflé computes ranges and aggregates after all atoms, so they give no key."""
    before = -1
    while len(known) > before:
        before = len(known)
        for name, term in join.equations:
            if (
                name not in known
                and name not in join.leaves
                and all(_is_known(n, known) for n in term.walk())
            ):
                known.add(name)


def _is_known(node: Node, known: set[str]) -> bool:
    if node.kind == "variable":
        return node.text in known
    return node.kind not in ("wildcard", "aggregate") and (node.kind, node.text) != ("functor", "range")
