"""Chooses `.plan` lines. Soufflé joins in written order, which is slow unless the new rows come first.

The search is the native planner's: start from the new rows, then take the cheapest atom. A Soufflé program is
fixed before it sees any facts, so cost comes from which columns are bound instead of from measured fan-out.
"""

from collections.abc import Mapping

from ramekin.engine.lower import WILDCARD, Form, Literal, Rule


def plan(rule: Rule, strata: Mapping[str, int]) -> str:
    """The directive for one rule, or nothing if it has no choice of order."""
    atoms = [literal for literal in rule.body if literal.form is Form.ATOM]
    own = strata[rule.clause.head.text]
    recursive = [atom for atom in atoms if strata[atom.name] == own]
    if len(atoms) < 2 or not recursive or rule.clause.is_subsumption:
        return ""
    positions = {id(atom): str(position) for position, atom in enumerate(atoms, 1)}
    orders = (
        ",".join(positions[id(atom)] for atom in _order(rule, atoms, first, strata)) for first in recursive
    )
    return ".plan " + ", ".join(f"{version}:({order})" for version, order in enumerate(orders))


def _order(rule: Rule, atoms: list[Literal], first: Literal, strata: Mapping[str, int]) -> list[Literal]:
    known = set(first.operands) - {WILDCARD}

    def cost(atom: Literal) -> tuple[bool, bool, bool, int]:
        keys = sum(register in known and register not in rule.constants for register in atom.operands)
        free = sum(r != WILDCARD and r not in known and r not in rule.constants for r in atom.operands)
        return free > 0, keys == 0, free > keys and strata[atom.name] == strata[first.name], free - keys

    order, waiting = [first], [atom for atom in atoms if atom is not first]
    while waiting:
        _add_computed(rule, known)
        order.append(min(waiting, key=cost))
        waiting = [atom for atom in waiting if atom is not order[-1]]
        known |= set(order[-1].operands) - {WILDCARD}
    return order


def _add_computed(rule: Rule, known: set[int]) -> None:
    """Soufflé takes a known record apart, but never looks one up by its fields."""
    before = -1
    while len(known) > before:
        before = len(known)
        for literal in rule.body:
            if literal.form is Form.RECORD and literal.result in known:
                known |= set(literal.operands) - {WILDCARD}
            elif literal.form is Form.FUNCTOR and set(literal.operands) <= known | rule.constants.keys():
                known.add(literal.result)
