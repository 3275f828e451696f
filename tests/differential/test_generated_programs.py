"""A quick part of benchmarks/generated.py."""

import pytest
from differential import oracle, programs

GROUPS, SEEDS = 6, 10


@pytest.mark.parametrize("group", range(GROUPS))
def test_real_runs_are_covered_and_get_no_error(group):
    seeds = range(group * SEEDS, (group + 1) * SEEDS)
    verdicts = {seed: verdict for seed in seeds if (verdict := oracle.judge(programs.program(seed)))}
    assert len(verdicts) > SEEDS // 2
    assert {seed: verdict.faults for seed, verdict in verdicts.items() if verdict.faults} == {}
    slots, exact = (sum(getattr(v, name) for v in verdicts.values()) for name in ("slots", "exact"))
    assert exact > slots / 2


def test_a_reshape_through_one_of_too_many_lists_is_seen():
    assert oracle.judge(programs.program(7081)).faults == []


def test_the_oracle_notices_a_shape_that_is_not_covered():
    # The analysis takes environment variables to be unset.
    source = "import os\nimport numpy as np\nx = np.ones(2 if os.environ.get('PATH') else 3)\n"
    assert oracle.judge(source).faults == ["line 3: x was float64 (2,), which is none of ['float64 (3,)']"]


def test_lists_that_change_in_nested_loops_stay_within_the_budget():
    assert not oracle.judge(programs.program(403)).faults
