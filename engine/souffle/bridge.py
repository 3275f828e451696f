"""Carries rows to and from Soufflé as tables of numbers and symbols alone.

Soufflé's text format cannot hold every symbol inside a record, and its C++ interface cannot read ADTs.
So each record travels as one row that names its parts by number, and generated rules put it together or
take it apart.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ramekin.engine.front.schema import Schema
from ramekin.engine.front.types import PRIMITIVES, Field
from ramekin.engine.runtime.solver import Row
from ramekin.engine.souffle.printer import attributes, flat, padded_branches

Tables = dict[str, list[Row]]
Twins = Mapping[str, list[int]]  # the columns that each relation repeats; see records.py
NIL = 0


class Constructor(NamedTuple):
    """A record type, whose branch is empty, or one branch of an ADT."""

    type: str
    branch: str
    fields: tuple[Field, ...]
    is_padded: bool = False

    def table(self, direction: str) -> str:
        return flat(f"{direction}?{self.type}?{self.branch}")

    def term(self, fields: str) -> str:
        return f"${flat(self.branch)}({fields}{', 0' * self.is_padded})" if self.branch else f"[{fields}]"


class Bridge:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._constructors = {
            name: {"": Constructor(name, "", f)} for name, f in schema.types.records.items()
        }
        padded = padded_branches(schema.types)
        for name, branch in schema.types.branches.items():
            constructor = Constructor(branch.adt, name, branch.fields, name in padded)
            self._constructors.setdefault(branch.adt, {})[name] = constructor

    def tables(self, direction: str, relations: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """The tables that carry `relations` "in" or "out", each with the kinds of its columns."""
        kinds = self._schema.types.kinds
        return {
            name: tuple(kinds[field.type] for field in fields)
            for name, fields in self._layout(direction, relations)
        }

    def text(self, inputs: list[str], outputs: list[str], twins: Twins) -> Iterator[str]:
        for direction, directive, relations in (("in", "input", inputs), ("out", "output", outputs)):
            for name, fields in self._layout(direction, relations):
                yield f".decl {name}({attributes(fields)})"
                yield f".{directive} {name}(rfc4180=true)"
        yield from self._input_rules(inputs, twins)
        yield from self._output_rules(outputs, twins)

    def flatten(self, facts: Mapping[str, list[Row]]) -> Tables:
        """Equal records must be one object, as they are in rows that come from the core."""
        tables: Tables = {name: [] for name in self.tables("in", facts)}
        numbers: dict[int, int] = {id(None): NIL}
        waiting: list[tuple[Any, str]] = []

        def cells(values: Row, fields: tuple[Field, ...]) -> Iterator[Any]:
            for value, field in zip(values, fields, strict=True):
                if field.type in self._constructors and id(value) not in numbers:
                    numbers[id(value)] = len(numbers)
                    waiting.append((value, field.type))
                # The empty tuple is one object, whatever its type.
                elif value == () and field.type in self._constructors:
                    waiting.append((value, field.type))
                yield numbers[id(value)] if field.type in self._constructors else value

        for name, rows in facts.items():
            fields = self._schema.relations[name].fields
            tables[flat(f"in?{name}")] = [(0, *cells(row, fields)) for row in rows]
        for value, type_name in waiting:
            constructors = self._constructors[type_name]
            constructor = constructors[""] if "" in constructors else constructors[value[0]]
            parts = cells(value[1:] if constructor.branch else value, constructor.fields)
            tables[constructor.table("in")].append((numbers[id(value)], *parts))
        return tables

    def assemble(self, tables: Tables, relations: list[str]) -> Tables:
        parts = {
            (constructor.type, row[0]): (constructor, row[1:])
            for constructor in self._reachable(relations)
            for row in tables[constructor.table("out")]
        }
        made: dict[tuple[str, int], Row] = {}

        def values(cells: Row, fields: tuple[Field, ...]) -> Row:
            pairs = zip(fields, cells, strict=True)
            return tuple(
                made.get((f.type, cell)) if f.type in self._constructors else cell for f, cell in pairs
            )

        waiting = list(parts)
        while waiting:
            key = waiting.pop()
            constructor, cells = parts[key]
            inner = [(field.type, cell) for field, cell in zip(constructor.fields, cells, strict=True)]
            if missing := [part for part in inner if part in parts and part not in made]:
                waiting += [key, *missing]
            elif key not in made:
                made[key] = (constructor.branch,) * bool(constructor.branch) + values(
                    cells, constructor.fields
                )
        return {
            name: [
                values(row[1:], self._schema.relations[name].fields) for row in tables[flat(f"out?{name}")]
            ]
            for name in relations
        }

    def _reachable(self, relations: Iterable[str]) -> list[Constructor]:
        names = [field.type for name in relations for field in self._schema.relations[name].fields]
        found: dict[str, list[Constructor]] = {}
        for name in names:
            if name in self._constructors and name not in found:
                found[name] = list(self._constructors[name].values())
                names += (field.type for constructor in found[name] for field in constructor.fields)
        return [constructor for group in found.values() for constructor in group]

    def _layout(self, direction: str, relations: Iterable[str]) -> Iterator[tuple[str, tuple[Field, ...]]]:
        """A record's row starts with its number. A relation's starts with 0, so that none is empty."""
        owners = [(flat(f"{direction}?{name}"), self._schema.relations[name].fields) for name in relations]
        owners += [
            (constructor.table(direction), constructor.fields) for constructor in self._reachable(relations)
        ]
        kinds = self._schema.types.kinds
        for name, fields in owners:
            types = ["number", *(f.type if kinds[f.type] in PRIMITIVES else "number" for f in fields)]
            yield name, tuple(Field(f"x{position}", type_name) for position, type_name in enumerate(types))

    def _compounds(self, fields: tuple[Field, ...]) -> dict[int, str]:
        return {i: flat(field.type) for i, field in enumerate(fields) if field.type in self._constructors}

    def _input_rules(self, relations: list[str], twins: Twins) -> Iterator[str]:
        def body(table: str, fields: tuple[Field, ...]) -> str:
            compounds = self._compounds(fields)
            cells = ["n", *(f"n{i}" if i in compounds else f"x{i}" for i in range(len(fields)))]
            lookups = (f"numbered?{name}(n{i}, x{i})" for i, name in compounds.items())
            return ", ".join([f"{table}({', '.join(cells)})", *lookups])

        constructors = self._reachable(relations)
        for name in dict.fromkeys(constructor.type for constructor in constructors):
            yield f".decl numbered?{flat(name)}(n: number, value: {flat(name)})"
        for constructor in constructors:
            numbered = f"numbered?{flat(constructor.type)}"
            if not constructor.branch:
                yield f"{numbered}({NIL}, nil)."
            head = f"{numbered}(n, {constructor.term(_variables(constructor.fields))})"
            yield f"{head} :- {body(constructor.table('in'), constructor.fields)}."
        for name in relations:
            fields = self._schema.relations[name].fields
            head = f"{flat(name)}({_variables(fields, twins.get(name, ()))})"
            yield f"{head} :- {body(flat(f'in?{name}'), fields)}."

    def _output_rules(self, relations: list[str], twins: Twins) -> Iterator[str]:
        def rule(table: str, number: str, fields: tuple[Field, ...], body: str) -> str:
            compounds = self._compounds(fields)
            cells = [number, *(f"ord(x{i})" if i in compounds else f"x{i}" for i in range(len(fields)))]
            heads = [f"{table}({', '.join(cells)})", *(f"sent?{name}(x{i})" for i, name in compounds.items())]
            return f"{', '.join(heads)} :- {body}."

        constructors = self._reachable(relations)
        for name in dict.fromkeys(constructor.type for constructor in constructors):
            yield f".decl sent?{flat(name)}(value: {flat(name)})"
        for constructor in constructors:
            body = f"sent?{flat(constructor.type)}(x), x = {constructor.term(_variables(constructor.fields))}"
            yield rule(constructor.table("out"), "ord(x)", constructor.fields, body)
        for name in relations:
            fields = self._schema.relations[name].fields
            yield rule(
                flat(f"out?{name}"), "0", fields, f"{flat(name)}({_variables(fields, twins.get(name, ()))})"
            )


def _variables(fields: tuple[Field, ...], twins: Iterable[int] = ()) -> str:
    return ", ".join(f"x{position}" for position in (*range(len(fields)), *twins))
