"""Sums of products of named sizes, as the relation `cost` gives them."""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ramekin.errors import InputError

Formula = Mapping[str, int]
"""How many times each term counts. A term is an expression in names, or "" for 1."""

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def total(formulas: Iterable[Formula]) -> Formula:
    terms: Counter[str] = Counter()
    for formula in formulas:
        terms.update(formula)
    return {term: times for term, times in terms.items() if times}


def constant(formula: Formula) -> int | None:
    return None if formula.keys() - {""} else formula.get("", 0)


def names(formula: Formula) -> set[str]:
    return {name for term in formula if term for name in _names(_parsed(term))}


def filled(formula: Formula, sizes: Mapping[str, int]) -> Formula:
    """With these numbers for their names."""
    return total(_filled_term(term, times, sizes) for term, times in formula.items())


def _filled_term(term: str, times: int, sizes: Mapping[str, int]) -> Formula:
    open_factors = []
    for factor in _factors(_parsed(term)) if term else ():
        if _names(factor) <= sizes.keys():
            try:
                times *= _value(factor, sizes)
            except ZeroDivisionError:
                raise InputError(f"with these sizes, {_text(factor)} divides by zero") from None
        else:
            open_factors.append(_text(factor))
    return {"*".join(open_factors): times}


def _parsed(term: str) -> ast.expr:
    try:
        return ast.parse(term, mode="eval").body
    except SyntaxError:
        return ast.Name(term)


def _text(node: ast.expr) -> str:
    text = ast.unparse(node).replace(" ", "")
    return f"({text})" if isinstance(node, ast.BinOp) else text


def _factors(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _factors(node.left) + _factors(node.right)
    return [node]


def _operands(node: ast.expr) -> list[ast.expr] | None:
    match node:
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return [left, right]
        case ast.Call(ast.Name("min" | "max"), arguments):
            return arguments
        case ast.Constant(int()):
            return []
    return None


def _names(node: ast.expr) -> set[str]:
    operands = _operands(node)
    return {_text(node)} if operands is None else {name for one in operands for name in _names(one)}


def _value(node: Any, sizes: Mapping[str, int]) -> int:
    operands = _operands(node)
    if operands is None:
        return sizes[_text(node)]
    values = [_value(one, sizes) for one in operands]
    if isinstance(node, ast.Call):
        return {"min": min, "max": max}[_text(node.func)](values)
    return _OPERATORS[type(node.op)](*values) if values else int(node.value)
