"""The rules of an analysis: Ramekin's, and the user's own."""

from collections.abc import Sequence
from pathlib import Path

from ramekin import rules as own_rules
from ramekin.engine import Program, load_program
from ramekin.errors import InputError
from ramekin.solving.starts import PathName

RULES = own_rules.FOLDER / "analysis.dl"
PUBLIC = (
    "tensor_param",
    "tensor_return",
    "tensor_var",
    "weight",
    "points_to",
    "inherits",
    "call_edge",
    "finding",
    "gap",
)


def is_ours(rule_file: str) -> bool:
    return Path(rule_file).is_relative_to(own_rules.FOLDER)


def load_rules(rules: Sequence[PathName] = ()) -> Program:
    files: dict[Path, PathName] = {}
    for name in rules:
        if not Path(name).is_file():
            raise InputError(f"{name}: no such rule file")
        files.setdefault(Path(name).resolve(), name)
    program = load_program([RULES, *files.values()], has_base=True)
    for name in PUBLIC:
        if again := program.relations.get(f"own.{name}"):
            raise InputError(
                f"{again.file}:{again.line}: {name} is a public relation; use it without declaring it"
            )
    return program
