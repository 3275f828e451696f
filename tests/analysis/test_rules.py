import pytest
from rule_cases import all_cases, broken_invariants, private_names


@pytest.mark.parametrize("case", list(all_cases()), ids=lambda case: case.name)
def test_case(case, tmp_path):
    assert case.expected(), "a case must expect something"
    result = case.analyze(tmp_path)
    assert case.found(result) == case.expected()
    assert broken_invariants(result) == {}
    assert private_names(case, result) == set()
