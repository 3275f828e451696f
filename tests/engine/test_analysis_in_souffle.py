"""Real Soufflé gives the same public relations as the native engine on the programs of the rule tests.

Soufflé needs half a minute to start on our rules, and cannot resume. So the programs are analysed as one
project, and Soufflé solves the facts of the last round once. That still takes minutes.
"""

import os
import shutil

import pytest
from rule_cases import all_cases

from ramekin.analysis import PUBLIC
from ramekin.parts import Request


@pytest.mark.skipif(not shutil.which("souffle"), reason="souffle is not on PATH")
@pytest.mark.skipif(not os.environ.get("RAMEKIN_SLOW_TESTS"), reason="slow; set RAMEKIN_SLOW_TESTS=1")
def test_souffle_agrees_on_the_rule_tests(tmp_path):
    # The other cases bring rules or settings, which would apply to the whole project.
    cases = [c for c in all_cases() if "main.py" in c.files and all(name.endswith(".py") for name in c.files)]
    for number, case in enumerate(cases):
        for name, text in case.files.items():
            path = tmp_path / f"case{number}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    # `analyze` would solve the scripts apart, and keep only their public rows.
    native = Request.of(tmp_path, [f"case{number}/main.py" for number in range(len(cases))]).whole().solver
    program = native.program
    souffle = program.solver("souffle")
    for name, relation in program.relations.items():
        # The public relations take facts too, but here Soufflé has to derive them.
        if relation.is_input and name not in PUBLIC:
            souffle.add(name, native.rows(name))
    souffle.run()
    print(f"{len(cases)} programs, {sum(map(native.size, program.outputs))} rows compared")
    assert native.size("tensor_var") > 0
    for name in program.outputs:
        assert souffle.rows(name, sort=True) == native.rows(name, sort=True), name
