"""A broken program gets one line that says where and what, and nothing crashes the interpreter."""

import os
import random
import re
import signal
from pathlib import Path

import pytest

from ramekin.engine import BudgetExceeded, DatalogError, load_program

PRELUDE = (
    ".type Id <: symbol .type Name <: symbol .type Pair = [a: number, b: number] "
    ".type V = Int {n: number} | No {} "
    ".decl edge(from: number, to: number) .decl id(x: Id) .decl name(x: Name) .decl text(x: symbol) "
    ".decl pair(p: Pair) .decl value(v: V)\n"
)
# The error is expected at the ¦.
CASES = [
    ("edge(1, 2) ¦edge(2, 3).", "expected ':-' or '.', found 'edge'"),
    ("edge(a, b) :- edge(b, a) ¦edge(a, a).", "expected ',', ';' or '.'"),
    ("edge(1, ¦).", "expected a term, found ')'"),
    ("edge(a, b) :- edge(a, b), ¦.", "expected an atom or a constraint"),
    ("edge(¦input, 1) :- edge(1, 1).", "which is a reserved word"),
    ('text(¦"open).', "closing quote"),
    ('text("¦\\d").', "unknown escape"),
    ("edge(1, 2). ¦/* open", "comment is not closed"),
    ("¦.declare r()", "expected a clause or a directive"),
    ("edge(a, b) :- ¦egde(a, b).", "relation egde is not declared (did you mean edge?)"),
    (".output ¦nothing", "relation nothing is not declared"),
    (".decl r(x: ¦numbr)", "type numbr is not declared (did you mean number?)"),
    ("value(¦$Itn(1)).", "branch Itn is not declared"),
    (".decl ¦edge(x: number)", "already declared at"),
    (".decl r(x: number, ¦x: number)", "used twice"),
    ("¦.type U = Id | number", "share one primitive"),
    ("¦.type A = B .type B = A", "in terms of itself"),
    ("¦edge(1).", "relation edge has 2 columns (from, to), not 1"),
    ("pair(¦[1]).", "record type Pair has 2 fields"),
    ('edge(¦"one", 2).', "has type symbol, but number is needed"),
    ("edge(¦1.5, 2).", "has type float"),
    ("edge(¦9223372036854775808, 2).", "not a 64-bit number"),
    ("text(x) :- id(x), name(¦x).", "variable x has type Id, but Name is needed"),
    ("id(¦x) :- text(x).", "convert it with as(..., Id)"),
    ("text(x) :- id(x), name(y), x != ¦y.", "variable y has type Name"),
    ("pair(as(¦[1, 2], Pair)).", "this record has no type"),
    ("value(v) :- v = $No(), v = ¦$Int(_).", "can never equal the $No"),
    ("value(¦nil).", "nil stands where V is needed"),
    ("edge(strlen(¦x), 1) :- edge(x, _).", "symbol is needed"),
    ("edge(¦a, 1) :- edge(b, b).", "variable a is not bound"),
    ("edge(a, 1) :- edge(a, _), !edge(¦b, a).", "variable b is not bound"),
    ("edge(¦a, 1) :- edge(a + 1, _).", "variable a is not bound"),
    ("edge(¦_, 1) :- edge(1, 1).", "_ has no value here"),
    ("edge(a, 1) :- edge(a, _), !pair([a, ¦_]).", "_ has no value here"),
    ("id(x) :- id(x), !¦text(x). text(x) :- id(x).", "text is negated in a cycle (id -> text -> id)"),
    ("edge(n, n) :- n = count : ¦edge(_, _).", "edge is aggregated in a cycle (edge -> edge)"),
    ("pair([n, a]) :- n = ¦count : edge(a, _).", "variable a is bound only inside count"),
    ("edge(¦autoinc(), a) :- edge(a, _).", "recursive rule"),
    ("¦.decl r(x: number) inline r(x) :- r(x).", "cannot be inline"),
    (".init c = ¦Missing", "component Missing is not declared"),
    (".comp C { .init c = ¦C } .init c = C", "contains or extends itself"),
    ("¦.comp C {", "no closing"),
    ('¦#include "absent.dl"', "cannot find the included file"),
    ("¦#ifdef X", "no #endif"),
    ("¦#frobnicate", "unknown directive"),
    ("¦.functor f(number): number", "user-defined functors are not supported"),
    ("¦.lattice L<> {}", "lattices are not supported"),
]


@pytest.mark.parametrize(("marked", "problem"), CASES)
def test_error_names_its_place_and_cause(load, tmp_path, marked, problem):
    line = marked.replace("¦", "")
    with pytest.raises(DatalogError) as caught:
        load(PRELUDE + line + "\n")
    message = str(caught.value)
    assert message.startswith(f"{tmp_path / 'rules1.dl'}:2:{marked.index('¦') + 1}: ")
    assert problem in message
    assert message.endswith(f": {line}")


def test_error_in_an_included_file_names_that_file(tmp_path):
    (tmp_path / "inner.dl").write_text("/* two\n lines */ r(N). r(x).")
    (tmp_path / "outer.dl").write_text('#define N 1\n.decl r(x: number)\n#include "inner.dl"\n')
    with pytest.raises(DatalogError, match=r"inner\.dl:2:19: variable x"):
        load_program([tmp_path / "outer.dl"])


def test_unreadable_files_are_named(tmp_path):
    (tmp_path / "latin.dl").write_bytes(b"\n// caf\xe9")
    (tmp_path / "loop.dl").write_text('#include "loop.dl"')
    for name, problem in [("absent", "cannot read"), ("latin", ":2:1: .*UTF-8"), ("loop", "without end")]:
        with pytest.raises(DatalogError, match=rf"{name}\.dl.*{problem}"):
            load_program([tmp_path / f"{name}.dl"])


def test_extreme_nesting_is_refused(load):
    with pytest.raises(DatalogError, match="nested too deeply"):
        load(f".decl r(x: number) r({'(' * 3000}1{')' * 3000}).")


def test_the_budget_names_the_runaway_rule(load):
    solver = load(
        ".decl n, copy(x: number) .output copy\nn(0).\nn(x + 1) :- n(x).\n"
        "copy(x) :- n(x), x < 5.\nn(x) :- copy(x)."
    ).solver(row_budget=10_000)
    for _ in range(2):
        with pytest.raises(BudgetExceeded, match=r"rules1\.dl:3:1: .*10,000 rows.*n\(x \+ 1\) :- n\(x\)"):
            solver.run()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_stops_a_join_that_derives_nothing(load):
    solver = load(".decl r(x: number) .output r r(x) :- x = range(0, 2 ^ 62), x < 0.").solver()
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            solver.run()
    finally:
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("programs").glob("*.dl")), ids=lambda p: p.stem
)
def test_mutated_programs_run_or_get_a_one_line_error(load, path):
    chooser = random.Random(path.stem)
    tokens = re.findall(
        r'"(?:\\.|[^"\\])*"|[.#]?\w+|:-|\s+|\S', re.sub(r"//=.*", "", path.read_text("utf-8"))
    )
    positions = [position for position, token in enumerate(tokens) if token.strip()]
    for _ in range(int(os.environ.get("RAMEKIN_TEST_SEEDS", "40")) // 4):
        mutant = list(tokens)
        position = chooser.choice(positions)
        # A neighbour of the same sort often gets past the parser, and so tests the checker and the core.
        nearby = tokens[max(0, position - 40) : position + 40]
        alike = [token for token in nearby if token.strip() and token.isalnum() == tokens[position].isalnum()]
        mutant[position] = chooser.choice(
            alike if chooser.random() < 0.7 else [*tokens, "", "_", "nil", "\0"]
        )
        try:
            program = load("".join(mutant))
            solver = program.solver(row_budget=1000)
            solver.run()
        except DatalogError as error:
            assert re.fullmatch(r".*\.dl:\d+:\d+: .+", str(error))
            continue
        for name in program.outputs:
            assert all(repr(solver.why(name, row)).startswith(name) for row in solver.rows(name)[:3])
