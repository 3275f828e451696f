"""No order of rules, facts or files may change a result."""

import random
from pathlib import Path

import pytest
from rule_cases import broken_invariants

from ramekin.reading.project import Project
from ramekin.results.relations import Analysis
from ramekin.solving.program import load_rules
from ramekin.solving.rounds import Rounds
from ramekin.solving.run import Solved, solve
from ramekin.solving.starts import Starts

EXAMPLE = Path(__file__).parents[2] / "examples" / "transformer"


class ShufflingRounds(Rounds):
    def __init__(self, *arguments, seed):
        self.random = random.Random(seed)
        super().__init__(*arguments)

    def _add(self, facts):
        relations = self.random.sample(list(facts), len(facts))
        super()._add({name: self.random.sample(facts[name], len(facts[name])) for name in relations})


def solved(seed):
    project, solver = Project(EXAMPLE), load_rules().solver(shuffle=seed)
    scripts = list(project.files())
    random.Random(seed).shuffle(scripts)
    rounds = Rounds(project, solver) if seed is None else ShufflingRounds(project, solver, seed=seed)
    solve(rounds, Starts(sorted(scripts) if seed is None else scripts))
    return Analysis(Solved(solver, project))


@pytest.fixture(scope="module")
def plain():
    return solved(None)


def test_the_example_is_fully_known(plain):
    assert ("model.py", "Transformer.call", "float32", "(32, 16, 1000)") in plain.rows("tensor_return")
    assert {shape for _, function, _, shape in plain.rows("tensor_return") if "split_heads" in function} == {
        "(32, 4, 16, 16)",
        "(4, 4, 16, 16)",
    }
    assert plain.rows("gap") == plain.rows("finding") == []
    assert broken_invariants(plain) == {}


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_changes_nothing(plain, seed):
    shuffled = solved(seed)
    assert {name: shuffled.rows(name) for name in shuffled} == {name: plain.rows(name) for name in plain}
