"""A checked program as it is cached: the core's code, and what Python needs to know about it."""

import functools
import json
from pathlib import Path
from typing import NamedTuple

from ramekin.engine import cache
from ramekin.engine.errors import DatalogError, Place, suggestion


class Sources(NamedTuple):
    paths: tuple[str, ...]
    include_dirs: tuple[str, ...]
    macros: tuple[str, ...]
    has_base: bool = False
    apart: tuple[str, ...] = ()


class Relation(NamedTuple):
    """A declared relation. `storage` gives the primitive, record type or ADT behind each of `types`."""

    name: str
    columns: tuple[str, ...]
    types: tuple[str, ...]
    storage: tuple[str, ...]
    stratum: int
    doc: str
    file: str
    line: int
    directives: dict[str, list[dict[str, str]]]  # input, output or printsize: the options of each use

    @property
    def is_input(self) -> bool:
        return "input" in self.directives

    @property
    def is_output(self) -> bool:
        return "output" in self.directives


class Rule(NamedTuple):
    """Where a rule is written. Each head and each alternative of a clause counts as a rule."""

    relation: str
    file: str
    line: int
    column: int
    source: str

    @property
    def place(self) -> Place:
        return Place(*self[1:])


class Plan(NamedTuple):
    digests: dict[str, str | None]
    relations: list[Relation]
    tables: list[str]  # the relations as the core numbers them, with its hidden ones last
    symbols: list[str]
    names: list[str]
    places: str  # one line of JSON for each rule, decoded only when asked for
    code: bytes

    def is_current(self) -> bool:
        return all(_digest(Path(path)) == digest for path, digest in self.digests.items())

    def to_bytes(self) -> bytes:
        return b"\0".join((json.dumps(self[:5]).encode(), self.places.encode(), self.code))

    @staticmethod
    def from_bytes(data: bytes) -> "Plan":
        header, places, code = data.split(b"\0", 2)
        digests, described, tables, symbols, names = json.loads(header)
        relations = [
            Relation(name, tuple(columns), tuple(types), tuple(storage), *rest)
            for name, columns, types, storage, *rest in described
        ]
        return Plan(digests, relations, tables, symbols, names, places.decode(), code)


class CheckedProgram:
    """What a solver looks up in a plan."""

    def __init__(self, sources: Sources, plan: Plan) -> None:
        self.sources = sources
        self.plan = plan
        self.relations: dict[str, Relation] = {relation.name: relation for relation in plan.relations}

    @functools.cached_property
    def outputs(self) -> list[str]:
        return [name for name, relation in self.relations.items() if relation.is_output]

    @functools.cached_property
    def table_ids(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.plan.tables)}

    @functools.cached_property
    def _places(self) -> list[str]:
        return self.plan.places.split("\n")

    def relation(self, name: str) -> Relation:
        if name not in self.relations:
            raise DatalogError(f"the program has no relation {name}{suggestion(str(name), self.relations)}")
        return self.relations[name]

    def rule(self, number: int) -> Rule:
        return Rule(*json.loads(self._places[number]))


def _digest(path: Path) -> str | None:
    try:
        return cache.digest(path.read_bytes())
    except OSError:
        return None
