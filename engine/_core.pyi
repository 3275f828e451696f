from collections.abc import Callable, Iterable, Sequence
from typing import Any

class Runaway(Exception):
    """args: the rule to blame, its rows, and the limit that was hit (empty for the row budget)."""

class BadRow(Exception):
    """args: the number of the row or line, from 1, and what is wrong with it."""

class Core:
    """Tables and rules are numbered as in the plan, and rows by their position in a table."""

    def __init__(
        self,
        code: bytes,
        symbols: list[bytes],
        names: list[str],
        row_budget: int,
        is_timed: bool,
        shuffle: int | None,
        /,
    ) -> None: ...
    def add(self, table: int, rows: Iterable[Sequence[Any]], /) -> int: ...
    def feed(self, source: int, target: int, /) -> int: ...
    def add_tally(
        self, source: int, target: int, key_columns: int, weight_column: int, has_clock: bool, /
    ) -> None: ...
    def run_clock_out_in(self, seconds: float, /) -> None: ...
    def run(self, targets: list[int], /) -> None: ...
    def rows(self, table: int, sort: bool, /) -> list[tuple[Any, ...]]: ...
    def size(self, table: int, /) -> int: ...
    def generation(self, table: int, /) -> int:
        """Changes whenever the positions of the table's rows do."""

    def find(self, table: int, row: Sequence[Any], /) -> int | None: ...
    def row(self, table: int, position: int, /) -> tuple[Any, ...]: ...
    def cell_texts(self, table: int, position: int, /) -> list[str]: ...
    def explain(
        self, table: int, position: int, /
    ) -> tuple[int | None, list[tuple[int, int]], list[tuple[int, list[str]]]]:
        """The rule, its premises as (table, position), and its negated atoms as (table, cell texts)."""

    def read_text(
        self,
        table: int,
        text: bytes,
        delimiter: str,
        is_quoted: bool,
        has_header: bool,
        columns: list[int],
        /,
    ) -> None: ...
    def write_text(
        self, table: int, write: Callable[[bytes], object], delimiter: str, is_quoted: bool, sort: bool, /
    ) -> None: ...
    def profile(self) -> list[tuple[int, float, int, int]]:
        """Rule, seconds, rows and runs."""

    def counts(self) -> tuple[int, int, int, int]: ...
