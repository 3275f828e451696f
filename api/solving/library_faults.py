"""Says where a library that the user added breaks one of the rules' invariants."""

from pathlib import Path

from ramekin.engine import Solver
from ramekin.errors import InputError
from ramekin.reading.project import Project
from ramekin.solving.program import is_ours, load_rules
from ramekin.solving.rounds import Rounds
from ramekin.wording import printable


def refuse_faulty_libraries(project: Project) -> None:
    if not project.libraries:
        return
    solver = Rounds(project, load_rules((), project.libraries).solver()).solver
    solver.run(["library_fault"])
    for fault in solver.rows("library_fault", sort=True)[:1]:
        raise InputError(printable(f"{_place(solver, fault)}: {fault[0]} {fault[1]}"))


def _place(solver: Solver, fault: tuple[str, ...]) -> str:
    """The first row or stub of the user's that the fault rests on."""
    stubs = {code: (file[1:-1], line) for code, _, file, line, _, _ in solver.rows("definition")}
    places = [
        (step.rule.file, step.rule.line) if step.rule else stubs[step.row[2]]
        for _, step, _ in solver.why("library_fault", fault).walk()
        if step.rule or step.relation == "stub_definition"
    ]
    file, line = next(
        (one for one in places if Path(one[0]).is_absolute() and not is_ours(one[0])), places[-1]
    )
    return f"{file}:{line}"
