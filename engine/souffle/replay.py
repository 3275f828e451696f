"""Has Soufflé solve, in one run, the facts that a native solver has gathered over many."""

from collections.abc import Sequence

from ramekin.engine import _core
from ramekin.engine.errors import DatalogError, one_line
from ramekin.engine.runtime.solver import Row, Solver
from ramekin.engine.souffle.translation import translate


class Replay(Solver):
    """The rows of the outputs are Soufflé's. Derivations and other relations stay with the native core."""

    def __init__(self, native: Solver, souffle: Solver, requests: Sequence[str] = ()) -> None:
        """The host acted on the rows of `requests`, so the facts are final only if Soufflé has the same."""
        self.program, self.row_budget, self.core = native.program, native.row_budget, native.core
        self._souffle = souffle
        for name, rows in given_facts(native).items():
            self._souffle.add(name, rows)
        self._souffle.run([*self.program.outputs, *requests])
        native.run(requests)
        for name in requests:
            if rows := list(set(self._souffle.rows(name)) ^ set(native.rows(name))):
                problem = (
                    f"Soufflé and the native engine, which chose its facts, disagree on {name}{rows[0]!r}"
                )
                raise DatalogError(one_line(problem))

    def results(self, relation: str) -> _core.Core:
        return self._souffle.results(relation) if self.program.relation(relation).is_output else self.core


def given_facts(native: Solver) -> dict[str, list[Row]]:
    """The rows of each input, without those that rules added to it."""
    translation = translate(native.program)
    facts = {name: native.core.rows(native.input_table(name), False) for name in translation.inputs}
    for name in facts.keys() & {clause.head.text for clause in translation.clauses}:
        facts[name] = [row for row in facts[name] if native.why(name, row).rule is None]
    return facts
