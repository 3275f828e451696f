"""Parses, checks, plans and solves Datalog in Soufflé's dialect."""

from ramekin.engine.errors import BudgetExceeded, DatalogError
from ramekin.engine.plan import Relation, Rule
from ramekin.engine.program import DEFAULT_ROW_BUDGET, ENGINES, Program, load_program
from ramekin.engine.runtime.derivation import Derivation
from ramekin.engine.runtime.solver import Row, RuleProfile, Solver

__all__ = [
    "DEFAULT_ROW_BUDGET",
    "ENGINES",
    "BudgetExceeded",
    "DatalogError",
    "Derivation",
    "Program",
    "Relation",
    "Row",
    "Rule",
    "RuleProfile",
    "Solver",
    "load_program",
]
