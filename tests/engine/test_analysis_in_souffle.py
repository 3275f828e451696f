"""Real Soufflé gives the same public relations as the native engine on the programs of the rule tests.

The native core runs the rounds, and Soufflé solves their final facts. Its interpreter pays for every rule in
every iteration, so the cases that can share a project are solved together. Compiled Soufflé takes each
case alone, after a first compilation of many minutes.
"""

import os
import shutil
import subprocess

import pytest
from rule_cases import all_cases

from ramekin.results.relations import Analysis, MergedAnalysis
from ramekin.solving.parts import Request
from ramekin.solving.program import PUBLIC, RULES

GROUPS = 8
pytestmark = [
    pytest.mark.skipif(not shutil.which("souffle"), reason="souffle is not on PATH"),
    pytest.mark.skipif(not os.environ.get("RAMEKIN_SLOW_TESTS"), reason="slow; set RAMEKIN_SLOW_TESTS=1"),
]


@pytest.fixture
def private_cache():
    """These tests use the real cache, to keep the compiled rules."""


def compare(result) -> int:
    """Checks Soufflé's rows against those of the native core that gathered its facts, and counts them."""
    solver = result.solver
    for name in solver.program.outputs:
        assert solver.results(name) is not solver.core
        assert solver.rows(name, sort=True) == solver.core.rows(solver.table(name), True), name
    return sum(map(solver.size, PUBLIC))


def check(case, folder, engine):
    result, native = case.analyze(folder, engine=engine), case.analyze(folder)
    assert result == native
    assert case.found(result) == case.expected()
    # The rows of several scripts are merged after Soufflé has derived them.
    assert isinstance(result, MergedAnalysis) or compare(result) > 0


def is_plain(case) -> bool:
    """The other cases bring rules, settings or data files, which would apply to a whole project."""
    return "main.py" in case.files and all(name.endswith(".py") for name in case.files)


def test_souffle_accepts_the_rule_files_as_they_are_written():
    subprocess.run(["souffle", "--no-warn", "--show=transformed-ast", RULES], capture_output=True, check=True)


# All of them together would pass the limits of one analysis.
@pytest.mark.parametrize("group", range(GROUPS))
def test_the_interpreter_agrees_on_the_plain_cases(tmp_path, group):
    cases = [case for case in all_cases() if is_plain(case)][group::GROUPS]
    for number, case in enumerate(cases):
        for name, text in case.files.items():
            path = tmp_path / f"case{number}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    entries = [f"case{number}/main.py" for number in range(len(cases))]
    result = Analysis(Request.of(tmp_path, entries, engine="souffle").whole())
    print(f"{len(cases)} programs, {compare(result)} rows compared")
    assert result.rows("tensor_var")


@pytest.mark.parametrize("case", [c for c in all_cases() if not is_plain(c)], ids=lambda case: case.name)
def test_the_interpreter_agrees_on_the_other_cases(case, tmp_path):
    check(case, tmp_path, "souffle")


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
def test_compiled_souffle_agrees(case, tmp_path):
    check(case, tmp_path, "souffle-compiled")
