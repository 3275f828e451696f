"""`read_pack`: what a model pack is, who says so, and whether its tensors agree."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ramekin
from ramekin.errors import InputError
from ramekin.npu.facts import CodeWeight
from ramekin.npu.header import PackError
from ramekin.npu.inference import solve_pack
from ramekin.npu.pack import load_pack
from ramekin.npu.summary import number, summarize
from ramekin.reading.paths import PathName, listed
from ramekin.results.result import Result
from ramekin.wording import printable

if TYPE_CHECKING:
    import pandas as pd

_TEXT_VALUED = ("geometry", "geometry_conflict")


class PackResult(Result):
    """The relations of a pack. In their DataFrames, geometry values are numbers."""

    def __getitem__(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        frame = super().__getitem__(name)
        if name in _TEXT_VALUED:
            frame["value"] = pd.Series([number(text) for text in frame["value"]], dtype=object)
        return frame

    def summary(self, tensors: bool = False, context: int | None = None) -> dict[str, Any]:
        """What `ramekin pack info --json` prints."""
        return summarize(self.solver, tensors, context)


def read_pack(
    path: PathName,
    *,
    rules: PathName | Sequence[PathName] = (),
    engine: str = "native",
    code: PathName | None = None,
    call: str | None = None,
) -> PackResult:
    """Reads the headers and configs of a folder, or of one container or index. No weight is loaded.

    `rules` are Datalog files that add roles, aliases or checks. With `code`, the weights that this source
    creates when `call` is evaluated are compared with the pack; the source is analysed, never run.
    """
    if call is not None and code is None:
        raise InputError("a call needs the code that it calls: give --code too")
    try:
        with _collector_paused():
            pack = load_pack(Path(path))
    except PackError as error:
        raise InputError(printable(str(error))) from error
    weights = [] if code is None else _code_weights(code, call, engine)
    with _collector_paused():
        solver = solve_pack(pack, listed(rules), engine, weights)
    outputs = solver.program.outputs
    return PackResult(solver, [name for name in outputs if not name.startswith("broken_")])


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large header becomes a million tuples with no cycle among them, which the collector would rescan."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _code_weights(code: PathName, call: str | None, engine: str) -> list[CodeWeight]:
    # It is imported on first use, so that a plain pack check does not pay for it.
    analysis = ramekin.analyze(code, call=call, engine=engine)
    rows = [dict(zip(analysis.columns("weight"), row, strict=True)) for row in analysis.rows("weight")]
    weights = [CodeWeight(row["path"], row["shape"], row["file"], row["line"]) for row in rows if row["path"]]
    if not weights:
        advice = "`ramekin analyze` shows why" if call else "name the model with --call, such as 'Net()'"
        raise InputError(printable(f"{code}: no weights were found to compare; {advice}"))
    return weights
