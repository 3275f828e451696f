"""The rules of an analysis: Ramekin's, and the user's own."""

from collections.abc import Sequence
from pathlib import Path

from ramekin import rules as own_rules
from ramekin.engine import Program, load_program
from ramekin.errors import InputError
from ramekin.reading.libraries import Library
from ramekin.reading.paths import PathName

RULES = own_rules.FOLDER / "analysis.dl"
# A user's relation may be older than one of these. If it has other columns, it keeps its name.
ADDED = ("tensor_rank", "tensor_axis", "tensor_operation", "tensor_operand", "contract", "requirement")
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
    *ADDED,
)


def is_ours(rule_file: str) -> bool:
    return Path(rule_file).is_relative_to(own_rules.FOLDER)


def load_rules(rules: Sequence[PathName] = (), libraries: Sequence[Library] = ()) -> Program:
    files: dict[Path, PathName] = {}
    for name in rules:
        if not Path(name).is_file():
            raise InputError(f"{name}: no such rule file")
        files.setdefault(Path(name).resolve(), name)
    rows = [library.rows for library in libraries if library.rows.is_file()]
    program = load_program([RULES, *files.values()], has_base=True, apart=rows)
    for name in PUBLIC:
        again = program.relations.get(f"own.{name}")
        if again and (name not in ADDED or again.columns == program.relations[name].columns):
            raise InputError(
                f"{again.file}:{again.line}: {name} is a public relation; use it without declaring it"
            )
    return program
