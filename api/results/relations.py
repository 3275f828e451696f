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
        row, table = tuple(row), _table_of(relation)
        giver = next(
            (piece for piece, tables in self._parts if piece.files and row in tables.get(table, ())), None
        )
        if giver is None:
            return super().why(relation, row)
        return replace(self._request, starts=giver, until=math.inf).whole().solver.why(relation, row)


def analysis_of(request: Request, jobs: int = 1, progress: Progress | None = None) -> Analysis:
    """A lone part keeps its derivations, and needs no merging."""
    if request.is_one_part:
        return Analysis(request.lone_part())
    return MergedAnalysis(request, request.parts(public_tables, jobs, progress))


def public_tables(solved: Solved) -> Tables:
    return {table: solved.rows(table) for table in map(_table_of, PUBLIC)}


def _table_of(relation: str) -> str:
    return "builtin_finding" if relation == "finding" else relation
