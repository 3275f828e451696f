"""Values in and out, resuming, provenance and the profile. Cost is checked by counters, not by the clock."""

import math
import shutil

import pytest

from ramekin.engine import DatalogError

ENGINES = [
    "native",
    pytest.param(
        "souffle", marks=pytest.mark.skipif(not shutil.which("souffle"), reason="souffle is not on PATH")
    ),
]
VALUES = """
.type List = [first: Item, rest: List]
.type Item = Text {s: symbol, f: float} | Nested {list: List} | Empty {}
.decl given, copy, again(list: List, s: symbol, n: number, u: unsigned)
.input given, again
.output copy, again
copy(list, s, n, u) :- given(list, s, n, u).
"""
REACH = """
.decl edge(a: number, b: number)
.decl closed, reach, stalled, worst(x: number)
.input edge, closed
.output reach, stalled, worst
reach(0).
reach(b) :- reach(a), edge(a, b), !closed(b).
stalled(a) :- reach(a), !edge(a, _).
worst(m) :- m = max a : stalled(a).
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_any_value_survives_the_round_trip_and_feed(load, engine):
    odd = 'tab\t "quote" \\" line\r\n nul\0 lone\ud800 ,] é\\'
    rows = [
        (None, "", -(2**63), 2**64 - 1),
        ((("Text", odd, math.inf), (("Nested", (("Empty",), None)), None)), odd, 2**63 - 1, 0),
    ]
    solver = load(VALUES).solver(engine)
    assert solver.add("given", rows * 2) == 2
    solver.run(["copy"])
    assert (solver.feed("copy", "again"), solver.feed("copy", "again")) == (2, 0)
    solver.run()
    assert solver.rows("again", sort=True) == solver.rows("given", sort=True) == rows
    assert solver.why("copy", rows[1]).premises[0].row == rows[1]


def test_very_deep_values_need_no_recursion(load):
    chain = None
    for _ in range(100_000):
        chain = (("Empty",), chain)
    solver = load(VALUES).solver()
    solver.add("given", [(chain, "", 0, 0), ((("Empty",), chain), "", 0, 0)])
    solver.run()
    chain, depth = solver.rows("copy", sort=True)[0][0], 0
    while chain:
        chain, depth = chain[1], depth + 1
    assert depth == 100_000


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ((None, "s", 1), "expected 4 columns, found 3"),
        ((None, 5, 1, 1), "5 is not a value of type symbol"),
        ((None, "s", 1.5, 1), "1.5 is not a value of type number"),
        ((None, "s", 2**63, 1), "is not a value of type number"),
        ((None, "s", 1, -1), "-1 is not a value of type unsigned"),
        (((("Full",), None), "s", 1, 1), "is not a value of type Item"),
        ("text", "a row is a tuple"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_added(load, row, problem):
    solver = load(VALUES).solver()
    with pytest.raises(DatalogError, match=f"row 2 of given: .*{problem}"):
        solver.add("given", [(None, "", 0, 0), row])
    assert solver.size("given") == 0


def test_misuse_is_explained(load):
    program = load(REACH)
    solver = program.solver()
    for misuse, problem in [
        (lambda: solver.add("reach", [(1,)]), "not declared as .input"),
        (lambda: solver.rows("raech"), "did you mean reach"),
        (lambda: solver.feed("reach", "edge"), "cannot feed"),
        (lambda: solver.why("reach", (9,)), "reach has no row"),
        (lambda: program.solver("prolog"), "no engine prolog"),
    ]:
        with pytest.raises(DatalogError, match=problem):
            misuse()


def test_souffle_engines_say_when_souffle_is_absent(load, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DatalogError, match="no `souffle` on PATH"):
        load(REACH).solver("souffle-compiled")


def test_only_the_strata_of_the_targets_run(load):
    solver = load(REACH).solver()
    solver.run(["reach"])
    assert (solver.size("reach"), solver.size("stalled")) == (1, 0)


def test_rounds_cost_no_more_than_their_new_rows(load):
    solver = load(REACH).solver(profile=True)
    for step in range(500):
        solver.add("edge", [(step, step + 1)])
        solver.add("closed", [(-step - 1,)])
        solver.run(["stalled"])
        assert solver.rows("stalled") == [(step + 1,)]
    assert solver.work().recomputed == 0
    assert sum(entry.runs for entry in solver.profile()) < 6 * 500


def test_a_row_that_contradicts_a_negation_recomputes(load):
    solver = load(REACH).solver()
    solver.add("edge", [(0, 1), (1, 2), (2, 3)])
    solver.run()
    stale = solver.why("reach", (3,))
    solver.add("closed", [(2,)])
    solver.run()
    assert (solver.rows("reach", sort=True), solver.rows("worst")) == ([(0,), (1,)], [])
    with pytest.raises(DatalogError, match="ask again"):
        repr(stale)


def test_a_row_wakes_only_the_rules_that_can_match_it(load):
    rules = "\n".join(f"at([$Step({i + 1}), n]) :- at([$Step({i}), n])." for i in range(50))
    solver = load(
        ".type S = Step {i: number} | Other {} .type P = [s: S, n: number]\n"
        f".decl at(p: P) .input at\n{rules}"
    ).solver(profile=True)
    solver.add("at", [((("Step", 0), 7),), ((("Other",), 7),)])
    solver.run(["at"])
    assert [(entry.rows, entry.runs) for entry in solver.profile()] == [(1, 1)] * 50


def test_a_partly_bound_pattern_is_a_lookup(load):
    # Scanning `asked` for each step would take 10^10 comparisons, and the test would never end.
    solver = load(
        ".type Q = Join {a: number, b: number} | Other {} .decl asked(q: Q) .decl at(n: number)\n"
        "asked($Join(n, n + 1)) :- n = range(0, 100000). at(0). at(b) :- at(a), asked($Join(a, b))."
    ).solver()
    solver.run(["at"])
    assert solver.size("at") == 100_001


def test_a_derivation_shows_rules_facts_and_absences(load):
    solver = load(REACH).solver()
    solver.add("edge", [(0, 1)])
    file = solver.program.relations["edge"].file
    assert repr(solver.why("stalled", (1,))).replace(file, "f").splitlines() == [
        "stalled(1)  [f:8]",
        "  !edge(1, _)",
        "  reach(1)  [f:7]",
        "    !closed(1)",
        "    reach(0)  [f:6]",
        "    edge(0, 1)  [input]",
    ]


def test_a_deep_derivation_is_walked_lazily(load):
    solver = load(REACH).solver(profile=True)
    solver.add("edge", [(n, n + 1) for n in range(200_000)])
    step = solver.why("reach", (200_000,))
    before = solver.profile()[0].runs
    assert step.premises[0].premises[0].row == (199_998,)
    assert solver.profile()[0].runs == before + 2
    assert repr(step).endswith("steps)")


def test_rules_that_differ_in_their_second_atom_sleep_until_it_matches(load):
    rules = "\n".join(f"at(b, (x + {i}) % 7) :- at(a, x), step(a, {i}, b)." for i in range(40))
    solver = load(
        ".decl at(n: number, x: number) .decl step, given(a: number, op: number, b: number) .input given\n"
        f"at(0, 0). step(a, op, b) :- given(a, op, b), at(a, _).\n{rules}"
    ).solver(profile=True)
    for start in range(0, 5000, 500):
        solver.add("given", [(n, n * n % 40, n + 1) for n in range(start, start + 500)])
        solver.run(["at"])
    assert solver.rows("at", sort=True)[-1] == (5000, sum(n * n % 40 for n in range(5000)) % 7)
    assert sum(entry.runs for entry in solver.profile()) < 6 * 5000


def test_a_join_that_its_sample_misleads_is_planned_again(load):
    # Old rows make `far` look worse than `near`, but new rows have no partner in it. Going through `near` for
    # every one of them would take 10^9 lookups.
    solver = load(
        ".decl at, near, far(a: number, b: number) .decl hit(n: number)\n"
        "near(0, n) :- n = range(0, 10000). far(-1, n) :- n = range(0, 100000).\n"
        "at(0, 0). at(0, n + 1) :- at(0, n), n < 100000. far(7, 7). at(1, n) :- hit(n).\n"
        "hit(n) :- at(group, n), near(group, m), far(n, m)."
    ).solver()
    solver.run(["hit"])
    assert solver.rows("hit") == [(7,)]
