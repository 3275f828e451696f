"""The output relations of a solved program, as DataFrames, tuples or files."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ramekin.engine import Derivation, Row, Solver
from ramekin.engine.errors import suggestion
from ramekin.engine.saving import refuse_other_kind, saving
from ramekin.reading.paths import PathName
from ramekin.wording import plural

if TYPE_CHECKING:
    import pandas as pd

DTYPES: dict[str, Any] = {"number": "int64", "unsigned": "uint64", "float": "float64", "symbol": str}
PREVIEW_ROWS = 10


class Result(Mapping[str, "pd.DataFrame"]):
    """Maps each relation's name to its sorted rows. pandas is imported only when a DataFrame is asked for."""

    def __init__(self, solver: Solver, names: Iterable[str]) -> None:
        self.solver = solver
        # A relation of the user's that shadows one of Ramekin's goes by the name that the user gave it.
        self._relations = {name.removeprefix("own."): solver.program.relation(name) for name in names}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        rows, relation = self.rows(name), self._relations[name]
        columns = {
            column: pd.Series([row[position] for row in rows], dtype=DTYPES.get(kind, object))
            for position, (column, kind) in enumerate(zip(relation.columns, relation.storage, strict=True))
        }
        return pd.DataFrame(columns, index=pd.RangeIndex(len(rows)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._relations)

    def __len__(self) -> int:
        return len(self._relations)

    def __contains__(self, name: object) -> bool:
        return name in self._relations

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self.keys() == other.keys() and all(self.rows(name) == other.rows(name) for name in self)

    def rows(self, name: str) -> list[Row]:
        return self.solver.rows(self._relations[self._known(name)].name, sort=True)

    def columns(self, name: str) -> tuple[str, ...]:
        return self._relations[self._known(name)].columns

    def kinds(self, name: str) -> tuple[str, ...]:
        return self._relations[self._known(name)].storage

    def why(self, relation: str, row: Iterable[Any]) -> Derivation:
        """How a row of any relation was derived. `row` may be a tuple or a row of a DataFrame."""
        return self.solver.why(self._relations[relation].name if relation in self else relation, tuple(row))

    def write(self, folder: PathName) -> None:
        """Writes NAME.tsv with a header for each relation. Text is quoted and numbers are not."""
        paths = {name: Path(folder, f"{name}.tsv") for name in self}
        for name, path in paths.items():
            refuse_other_kind(path, "a table of Ramekin's", functools.partial(_is_table, self.columns(name)))
        for name, path in paths.items():
            with saving(path) as file:
                file.write("\t".join(self.columns(name)).encode() + b"\n")
                self.solver.write_text(self._relations[name].name, file.write, "\t", is_quoted=True)

    def _known(self, name: str) -> str:
        if name not in self._relations:
            raise KeyError(f"no output relation {name}{suggestion(str(name), self._relations)}")
        return name

    def __repr__(self) -> str:
        sizes = ", ".join(
            f"{name}: {self.solver.size(held.name):,}" for name, held in self._relations.items()
        )
        return f"<{type(self).__name__} with rows in {sizes or 'no relation'}>"

    def _repr_html_(self) -> str:
        return "\n".join(self._section(name) for name in self)

    def _section(self, name: str) -> str:
        from html import escape

        def line(tag: str, cells: Sequence[object]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

        rows = self.rows(name)
        table = line("th", self.columns(name)) + "".join(line("td", row) for row in rows[:PREVIEW_ROWS])
        rest = f"<p>and {len(rows) - PREVIEW_ROWS:,} more</p>" if len(rows) > PREVIEW_ROWS else ""
        return (
            f"<details><summary><code>{escape(name)}</code>: {plural(len(rows), 'row')}</summary>"
            f"<p>{escape(self._relations[name].doc)}</p><table>{table}</table>{rest}</details>"
        )


def _is_table(columns: Sequence[str], start: bytes) -> bool:
    """Whether it has this header, or else, since a user's relation may have changed, a row in our quoting."""
    header, _, rest = start.partition(b"\n")
    names = tuple(header.decode(errors="replace").split())
    if not all(name.isidentifier() for name in names):
        return False
    return names == columns[: len(names)] or not rest or re.match(rb'([-0-9.e]+\t)*"', rest) is not None
