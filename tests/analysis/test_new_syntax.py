"""Syntax that only the later Pythons parse."""

import sys

import pytest
from rule_cases import Case

PROGRAMS = {
    (3, 12): """
type Sizes = tuple[int, int]
def first[T](items: list[T]) -> T:
    return items[0]
class Box[T]:
    size = 3
x = np.ones(first([Box[int].size]))  # x: float64 (3,)
""",
    (3, 14): """
try:
    x = np.ones(2)  # x: float64 (2,)
except ValueError, TypeError:
    pass
""",
    (3, 15): """
lazy from numpy import ones
x = ones([*pair for pair in [(1, 2), (3,)]])  # x: float64 (1, 2, 3)
y = ones({**row for row in [{"a": 1}, {"a": 4}]}["a"])  # y: float64 (4,)
""",
}


@pytest.mark.parametrize("version", PROGRAMS, ids=str)
def test_it_is_followed(version, tmp_path):
    if sys.version_info < version:
        pytest.skip("this Python cannot parse it")
    case = Case("", {"main.py": "import numpy as np" + PROGRAMS[version]})
    assert case.found(case.analyze(tmp_path)) == case.expected()
