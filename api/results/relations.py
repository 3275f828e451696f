"""The public relations of an analysis, from one part or merged from several."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ramekin.engine import Derivation, Row
from ramekin.results.result import Result
from ramekin.solving.parts import Parts, Request
from ramekin.solving.program import PUBLIC, is_ours
from ramekin.solving.run import Solved, of_tables
from ramekin.solving.workers import Progress

Tables = dict[str, list[Row]]


class Analysis(Result):
    """The public relations of a project, and those of the user's own rules."""

    def __init__(self, solved: Solved) -> None:
        solver, program = solved.solver, solved.solver.program
        solver.run()
        added = [name for name in program.outputs if not is_ours(program.relations[name].file)]
        super().__init__(solver, [*PUBLIC, *added])
        self.solved = solved


class MergedAnalysis(Analysis):
    """The public rows of all parts. A user's rules may count or negate over them, so they run last."""

    def __init__(self, request: Request, parts: Parts[Tables]) -> None:
        tables = (table for _, own in parts for table in own.items())
        super().__init__(of_tables(request.project, request.program, tables))
        self._request, self._parts = request, parts

    def why(self, relation: str, row: Iterable[Any]) -> Derivation:
        """Derivations are not kept, so the part that gave the row is analysed again."""
        row = tuple(row)
        table, own = _source(relation, row)
        givers = (piece for piece, tables in self._parts if piece.files and own in tables.get(table, ()))
        giver = next(givers, None)
        if giver is None:
            return super().why(relation, row)
        return replace(self._request, starts=giver, until=math.inf).whole().solver.why(relation, row)


def analysis_of(request: Request, jobs: int = 1, progress: Progress | None = None) -> Analysis:
    """A lone part keeps its derivations, and needs no merging."""
    if request.is_one_part:
        return Analysis(request.lone_part())
    return MergedAnalysis(request, request.parts(public_tables, jobs, progress))


def public_tables(solved: Solved) -> Tables:
    """What the public relations of the whole project follow from."""
    direct = (
        name for name in PUBLIC if name not in ("tensor_param", "tensor_return", "tensor_var", "finding")
    )
    return {
        table: solved.rows(table) for table in (*direct, "placed_tensor", "named_place", "builtin_finding")
    }


def fully_known(result: Result) -> dict[Row, bool]:
    """For each relation and place that holds a tensor, whether all of its members are fully known."""
    solver = result.solver
    blurred = {shape for shape, *_, label in solver.rows("tensor_axis") if label == "?"}
    sharp = {shape for shape, *_ in solver.rows("tensor_rank")} - blurred
    known: dict[Row, bool] = {}
    for relation in ("tensor_param", "tensor_return", "tensor_var"):
        for *place, dtype, shape in solver.rows(relation):
            known[relation, *place] = known.get((relation, *place), True) and dtype != "?" and shape in sharp
    return known


def _source(relation: str, row: Row) -> tuple[str, Row]:
    """The table and the row of a part that this row comes from."""
    match relation:
        case "tensor_param":
            return "placed_tensor", ("parameter", *row[:2], 0, *row[2:])
        case "tensor_return":
            return "placed_tensor", ("return", *row[:2], 0, "", *row[2:])
        case "tensor_var":
            return "placed_tensor", ("variable", *row)
    return "builtin_finding" if relation == "finding" else relation, row
