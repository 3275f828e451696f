"""The core against a naive evaluator: from scratch, shuffled, resumed, and in its explanations."""

import os

import pytest

from .random_programs import RandomProgram, consequences

SEEDS = range(int(os.environ.get("RAMEKIN_TEST_SEEDS", "40")))


def solved(solver, names) -> dict[str, set]:
    solver.run(names)
    return {name: set(solver.rows(name)) for name in names}


@pytest.mark.parametrize("seed", SEEDS)
def test_agrees_with_the_naive_evaluator(load, seed):
    generated = RandomProgram(seed)
    program, names = load(generated.text()), list(generated.levels)
    resumed, facts = program.solver(), []
    for count in (6, 1, 1, 3, 1, 10, 1, 2, 25):
        for name, row in (new := generated.facts(count)):
            resumed.add(name, [row])
        facts += new
        expected = generated.evaluate(facts)
        targets = generated.random.sample(names, 3)
        assert solved(resumed, targets) == {name: expected[name] for name in targets}
    assert solved(resumed, names) == expected

    fresh = program.solver(shuffle=seed)
    for name, row in generated.random.sample(facts, len(facts)):
        fresh.add(name, [row])
    assert solved(fresh, names) == expected

    for name in names[3:]:
        for row in sorted(expected[name])[:5]:
            check_derivation(resumed.why(name, row), generated, facts, expected, ancestors=())


def check_derivation(step, generated, facts, rows, ancestors):
    assert step not in ancestors
    if step.rule is None:
        assert (step.relation, step.row) in facts
        return
    rule = generated.rules[step.rule.line - 1]
    assert [premise.relation for premise in step.premises] == [atom.relation for atom in rule.atoms]
    assert step.row in consequences(rule, [{premise.row} for premise in step.premises], rows)
    for premise in set(step.premises):
        check_derivation(premise, generated, facts, rows, (*ancestors, step))
