"""`ramekin.solve`: any Datalog program, with DataFrames in and out."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ramekin.engine import DEFAULT_ROW_BUDGET, DatalogError, Relation, load_program
from ramekin.engine.runtime import files
from ramekin.reading.paths import PathName, listed
from ramekin.results.result import Result


def solve(
    program: PathName | Sequence[PathName],
    facts: Mapping[str, Any] | None = None,
    *,
    fact_dir: PathName | None = None,
    include_dirs: Sequence[PathName] = (),
    engine: str = "native",
    row_budget: int = DEFAULT_ROW_BUDGET,
    profile: bool = False,
) -> Result:
    """Runs one rule file, or several in order, and returns the `.output` relations.

    `facts` maps input relations to DataFrames or to iterables of tuples. The other inputs are read from
    `fact_dir` as `ramekin datalog -F` would, or are empty if it is not given.
    """
    facts = facts or {}
    loaded = load_program(listed(program), include_dirs)
    solver = loaded.solver(engine, row_budget, profile)
    for name, table in facts.items():
        solver.add(name, _rows(table, loaded.relation(name)))
    if fact_dir is not None:
        files.read_inputs(solver, Path(fact_dir), skipped=facts.keys())
    solver.run()
    return Result(solver, loaded.outputs)


def _rows(table: Any, relation: Relation) -> Iterable[Sequence[Any]]:
    """A DataFrame's columns are taken by name if it has them all, and otherwise by position."""
    if not hasattr(table, "itertuples"):
        if not isinstance(table, Iterable):
            raise DatalogError(f"the facts of {relation.name} must be a DataFrame or an iterable of tuples")
        return table.tolist() if hasattr(table, "tolist") else table
    labels = list(table.columns)
    if all(labels.count(column) == 1 for column in relation.columns):
        table = table[list(relation.columns)]
    elif any(
        label in relation.columns and relation.columns.index(label) != i for i, label in enumerate(labels)
    ):
        raise DatalogError(
            f"{relation.name} has the columns {list(relation.columns)}, but the DataFrame has {labels}"
        )
    columns = [table.iloc[:, position].tolist() for position in range(table.shape[1])]
    return zip(*columns, strict=True) if columns else [()] * len(table)
