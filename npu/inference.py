"""Run the pack rules over a pack's facts."""

import os
from collections.abc import Iterable, Sequence

from ramekin.engine import Solver, load_program
from ramekin.npu.facts import CodeWeight, pack_facts
from ramekin.npu.pack import Pack
from ramekin.rules import FOLDER

RULES = FOLDER / "npu" / "pack.dl"


def solve_pack(
    pack: Pack,
    rules: Sequence[str | os.PathLike[str]] = (),
    engine: str = "native",
    code: Iterable[CodeWeight] = (),
) -> Solver:
    solver = load_program([RULES, *rules], has_base=True).solver(engine=engine)
    for relation, rows in pack_facts(pack, code).items():
        solver.add(relation, rows)
    solver.run()
    return solver
