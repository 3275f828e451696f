"""The harness of `make test-frameworks` must notice a model that is wrong. No framework is needed here."""

import importlib
from pathlib import Path

import pytest

HARNESS = Path(__file__).parent.parent / "frameworks"


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(HARNESS)
    return importlib.import_module


def test_templates_are_seeded_and_keep_their_sizes(load, tmp_path):
    path = tmp_path / "topic.txt"
    path.write_text(
        "%tensor ('DTYPE', SHAPE)\n%let kind = int8|bool\n? {'k': (${*kind}[a, 2*b], {a}, {b})}\n"
    )
    read_suite = load("templates").read_suite
    cases = read_suite(path).cases
    assert cases == read_suite(path).cases != read_suite(path, seed=1).cases
    values = [eval(case.source)["k"] for case in cases]
    assert {dtype for (dtype, _), _, _ in values} == {"int8", "bool"}
    assert all(shape == (a, 2 * b) and a != b for (_, shape), a, b in values)
    assert all(case.may_be_unknown and not case.may_miss_error for case in cases)


TABLE = {"": ["tensor", "int64", [1, 2], [4, 5]]}
RAISED = {"raised": "ValueError"}


@pytest.mark.parametrize(
    ("real", "parts", "errors", "verdict"),
    [
        (TABLE, {"": {("tensor", "int64", "(1, 2)")}}, [], None),
        (TABLE, {"": {("tensor", "int64", "(None, 2)")}}, [], None),
        (TABLE, {"": {("tensor", "int64", "(2, 1)")}}, [], "wrong"),
        (TABLE, {"": {("tensor", "int32", "(1, 2)")}}, [], "wrong"),
        (TABLE, {"": {("tensor", "int64", "(1, 2)"), ("tensor", "int64", "(2,)")}}, [], "wrong"),
        (TABLE, {"": {("tensor", "int64", "(1, 2)")}, "#1": {("python", "int", "6")}}, [], "wrong"),
        (TABLE, {"": {("tensor", "int64", "(?, 2)")}}, [], "unknown"),
        (TABLE, {}, [], "unknown"),
        (TABLE, {}, ["do not fit"], "false error"),
        (RAISED, {}, ["do not fit"], None),
        (RAISED, {"": {("tensor", "int64", "(1, 2)")}}, [], "missed error"),
    ],
)
def test_each_kind_of_disagreement_is_reported(load, real, parts, errors, verdict):
    case = load("templates").Case("", "", False, False, "")
    problem = load("verdicts").judge(case, real, load("inferred").Inferred(parts, errors), False)
    assert (problem and problem.split(":")[0]) == verdict
