import pytest

from ramekin.engine import DatalogError

FIRST_FEW = """
.decl edge(a: number, b: number)
.decl offered(key: number, x: number)
.decl counted(key: number, x: number, place: number, total: number)
.decl kept(x: number)
.input edge, counted
.output kept
kept(0).
offered(0, b) :- kept(a), edge(a, b).
kept(x) :- offered(key, x), counted(key, x, place, _), place <= 3.
"""
EDGES = [(0, 9), (0, 5), (5, 2), (9, 1), (2, 3)]


@pytest.mark.parametrize("shuffle", [None, 1, 2])
def test_rows_are_counted_in_waves_and_by_their_contents(load, shuffle):
    solver = load(FIRST_FEW).solver(shuffle=shuffle)
    solver.tally("offered", "counted", 1)
    solver.add("edge", EDGES[::-1] if shuffle == 1 else EDGES)
    solver.run()
    assert solver.rows("counted", sort=True) == [(0, 1, 3, 4), (0, 2, 4, 4), (0, 5, 1, 2), (0, 9, 2, 2)]
    assert solver.rows("kept", sort=True) == [(0,), (1,), (5,), (9,)]


def test_a_weighted_tally_goes_on_from_its_total_and_has_a_clock(load):
    solver = load(FIRST_FEW).solver()
    solver.tally("offered", "counted", 1, "x", has_clock=True)
    solver.add("edge", [(0, 2)])
    solver.run()
    solver.run_clock_out_in(0)
    solver.add("edge", [(0, 7)])
    solver.run()
    (*first, early), (*second, late) = solver.rows("counted", sort=True)
    assert (first, second) == ([0, 2, 2], [0, 7, 9])
    assert early < 10 < 10**12 < late


def test_a_target_needs_the_columns_of_its_source(load):
    with pytest.raises(DatalogError, match="needs its columns and two numbers"):
        load(FIRST_FEW).solver().tally("offered", "edge", 1)
