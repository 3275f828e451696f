"""What Soufflé is given has the program's rows, and a replay takes its rows from Soufflé."""

import os
import shutil
import subprocess

import pytest

from ramekin.engine import DatalogError
from ramekin.engine.souffle import solver as souffle_solver
from ramekin.engine.souffle.replay import Replay, given_facts
from ramekin.engine.souffle.translation import translate
from ramekin.engine.souffle.units import Sources

from .random_programs import RandomProgram

needs_souffle = pytest.mark.skipif(not shutil.which("souffle"), reason="souffle is not on PATH")
SEEDS = range(int(os.environ.get("RAMEKIN_TEST_SEEDS", "12")))
EVENTS = """
.type Event = [site: number, place: symbol]
.decl seeks, sets(event: Event)
.decl open(place: symbol)
.input seeks, sets, open
.output open
.decl wanted(place: symbol)
seeks([1, place]), sets([1, place]) :- open(place).
open("next") :- seeks(event), sets(event), event = [_, place], open(place).
wanted(place) :- open(place), place != "start".
"""


def solved(program):
    native = program.solver()
    native.add("open", [("start",)])
    native.run()
    return native


def test_a_record_that_is_matched_still_joins_and_is_found_by_its_field(load):
    (rule,) = (line for line in translate(load(EVENTS)).rules.splitlines() if line.startswith('open("next")'))
    assert "sets(event)" in rule
    assert "(event, place, event?parts)" in rule
    assert "event?parts = [_, place]" in rule


def test_a_branch_is_padded_in_a_repeated_column_too(load):
    program = """
    .type Run = Entry {name: symbol} | Other {}
    .decl account(n: number, run: Run)
    .decl name(name: symbol)
    .input name
    .output name
    account(0, $Entry(name)) :- name(name).
    name(cat(name, "'")) :- account(_, $Entry(name)), name(name), strlen(name) < 3.
    """
    (rule,) = (line for line in translate(load(program)).rules.splitlines() if line.startswith("account("))
    assert rule.count("$Entry(name, 0)") == 2


def test_rows_that_rules_add_to_an_input_are_not_given_facts(load):
    native = solved(load(EVENTS))
    assert native.size("open") == 2
    assert given_facts(native) == {"seeks": [], "sets": [], "open": [("start",)]}


@needs_souffle
def test_a_replay_has_the_rows_of_souffle_and_the_derivations_of_the_core(load):
    native = solved(load(EVENTS))
    replay = Replay(native, native.program.solver("souffle"), ["wanted"])
    assert replay.results("open") is not native.core
    assert replay.rows("open", sort=True) == [("next",), ("start",)]
    assert replay.why("open", ("next",)).rule.line == 9


@needs_souffle
def test_a_replay_fails_if_souffle_asks_for_more(load, monkeypatch):
    interpret = souffle_solver.interpret

    def asking_for_more(*arguments):
        tables = interpret(*arguments)
        tables["out?wanted"].append((0, "more"))
        return tables

    monkeypatch.setattr(souffle_solver, "interpret", asking_for_more)
    with pytest.raises(DatalogError, match=r"disagree on wanted\('more',\)"):
        Replay(solved(load(EVENTS)), load(EVENTS).solver("souffle"), ["wanted"])


TWO_PATTERNS = """
.type Pair = [first: number, second: number]
.type Which = At {index: number, pair: Pair} | Other {index: number}
.decl which(which: Which)
which($At(1, [2, 3])). which($At(4, [4, 5])). which($At(6, nil)). which($Other(7)).
.decl found(n: number)
found(n) :- which(w), w = $At(_, [a, _]), (w = $At(i, _); w = $Other(i)), n = 10 * i + a.
found(n) :- which(w), w = $At(i, p), w = $At(j, [i, b]), p = [_, c], n = 100 * j + b + c.
found(n) :- which(w), w = $Other(_), v = w, v = $Other(i), n = i + 1.
"""


def test_a_variable_keeps_one_pattern(load):
    rules = [line for line in translate(load(TWO_PATTERNS)).rules.splitlines() if line.startswith("found(")]
    assert [rule.count("$") for rule in rules] == [1, 1, 1]


@pytest.mark.parametrize("engine", ["native", pytest.param("souffle", marks=needs_souffle)])
def test_both_patterns_of_a_variable_bind_and_filter(load, engine):
    solver = load(TWO_PATTERNS).solver(engine)
    solver.run(["found"])
    assert solver.rows("found", sort=True) == [(8,), (12,), (44,), (410,)]


@needs_souffle
def test_a_wildcard_of_an_inline_relation_is_not_the_callers(load):
    solver = load("""
.type Pair = [first: number, second: number]
.type Box = [size: number, pair: Pair]
.decl box(box: Box)
box([1, [2, 3]]).
.decl holds(box: Box, pair: Pair) inline
holds(box, pair) :- box = [_, pair].
.decl found(pair: Pair)
found(pair) :- box(box), holds(box, pair), pair = [_, _].
""").solver("souffle")
    solver.run(["found"])
    assert len(solver.rows("found")) == 1


@needs_souffle
@pytest.mark.parametrize("seed", SEEDS)
def test_souffle_agrees_with_the_naive_evaluator(load, seed):
    generated = RandomProgram(seed)
    solver, facts = load(generated.text()).solver("souffle"), generated.facts(50)
    for name, row in facts:
        solver.add(name, [row])
    solver.run(list(generated.levels))
    assert {name: set(solver.rows(name)) for name in generated.levels} == generated.evaluate(facts)


@needs_souffle
def test_rules_of_one_form_share_code_that_a_new_symbol_leaves_alone(load, tmp_path):
    def queries(labels):
        rules = "".join(f'reach(b) :- reach(a), edge(a, "{label}", b).\n' for label in labels)
        text = ".decl edge(a: number, label: symbol, b: number)\n.decl reach(a: number)\n.input edge, reach\n"
        folder = tmp_path / labels
        folder.mkdir()
        (folder / "program.dl").write_text(translate(load(text + rules)).text(["reach"]))
        subprocess.run(
            ["souffle", "--no-preprocessor", "-G", "program", "program.dl"], cwd=folder, check=True
        )
        texts = [unit.text for unit in Sources(folder / "program").units()]
        return [text for text in texts if "Stratum_" not in text and "void query_" in text]

    assert queries("bc") == queries("abcd") != []
