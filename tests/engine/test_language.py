"""Each file in programs/ states its output rows in `//=` comments. Every engine must give just those."""

import re
import shutil
from pathlib import Path

import pytest

from ramekin.engine import load_program
from ramekin.engine.front.query import parse_atom

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.dl"))
needs_souffle = pytest.mark.skipif(not shutil.which("souffle"), reason="souffle is not on PATH")


def check(paths: list[Path], engine: str) -> None:
    program = load_program(paths)
    solver = program.solver(engine)
    solver.run()
    stated = {parse_atom(atom) for path in paths for atom in re.findall(r"//= (.*)", path.read_text("utf-8"))}
    assert {(name, row) for name in program.outputs for row in solver.rows(name)} == stated


@pytest.mark.parametrize("engine", ["native", pytest.param("souffle", marks=needs_souffle)])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_program_gives_the_stated_rows(path, engine):
    check([path], engine)


@needs_souffle
def test_compiled_souffle_gives_the_stated_rows():
    check(PROGRAMS, "souffle-compiled")


@pytest.mark.parametrize(
    ("term", "rows"),
    [
        ("1 / 0", []),
        ("1 % 0", []),
        ('to_number("many")', []),
        ("to_number(10.0 ^ 30.0)", []),
        ("9223372036854775807 + 1", [(-(2**63),)]),
        ("-9223372036854775808 / -1", [(-(2**63),)]),
        ("1 bshl 65", [(2,)]),
        ("range(9223372036854775806, 9223372036854775807, 5)", [(2**63 - 2,)]),
        ('strlen(substr("abc", 7, 1))', [(0,)]),
    ],
)
def test_undefined_results_give_no_row_and_integers_wrap(load, term, rows):
    solver = load(f".decl r(x: number) .output r r({term}).").solver()
    solver.run()
    assert solver.rows("r") == rows


def test_match_survives_long_symbols_and_bad_patterns(load):
    solver = load(
        ".decl text, pattern, hit(s: symbol) .input text, pattern .output hit\n"
        "hit(p) :- pattern(p), text(s), match(p, s)."
    ).solver()
    solver.add("text", [("ab" * 20_000,)])
    solver.add("pattern", [("(a|b)*",), ("(",), ("b.*",)])
    solver.run()
    assert solver.rows("hit") == [("(a|b)*",)]


def test_casting_a_number_to_a_record_is_safe(load):
    solver = load(
        ".type List = [x: number, rest: List] .decl r(l: List, s: symbol) .output r\n"
        'r([1, nil], ""). r(as(n, List), as(n, symbol)) :- n = range(-5, 500).\n'
        "r(rest, s) :- r([_, rest], s)."
    ).solver()
    solver.run()
    assert {row[0] for row in solver.rows("r", sort=True)} == {None, (1, None)}


def test_a_record_is_not_confused_with_an_older_one_of_the_same_bits(load):
    solver = load(
        ".type Count = [n: number] .type Pair = [a: number, b: number] .type Box = [pair: Pair]\n"
        ".decl counts(c: Count) .output counts .decl seen(n: number) .input seen .decl r(b: Box) .output r\n"
        "counts([n]) :- n = range(1000, 1400). r([[n, n]]) :- seen(n)."
    ).solver()
    solver.run()
    solver.add("seen", [(n,) for n in range(100)])
    solver.run()
    assert solver.rows("r", sort=True) == [(((n, n),),) for n in range(100)]


def test_includes_are_found_beside_the_file_and_in_include_dirs(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/schema.dl").write_text("#pragma once\n.decl r(x: number)\n.output r")
    (tmp_path / "body.dl").write_text("r(FIRST).")
    (tmp_path / "main.dl").write_text(
        '#include "schema.dl"\n.include "schema.dl"\n.comp C {\n#include "body.dl"\n}\n.init c = C'
    )
    (tmp_path / "more.dl").write_bytes("r(FIRST + 1). // é\r\n".encode("utf-8-sig"))
    solver = load_program(
        [tmp_path / "main.dl", tmp_path / "more.dl"], [tmp_path / "lib"], ["FIRST=4"]
    ).solver()
    solver.run()
    assert solver.rows("r", sort=True) == [(4,), (5,)]


def test_relations_describe_themselves(load):
    program = load(
        ".type Id <: symbol\n/**\n * One link,\n * from a to b.\n */\n"
        ".decl edge(a: Id, b: number)\n.input edge\n.decl bare()"
    )
    edge = program.relations["edge"]
    assert (edge.columns, edge.types, edge.doc) == (("a", "b"), ("Id", "number"), "One link, from a to b.")
    assert (edge.is_input, edge.is_output, Path(edge.file).name, edge.line) == (True, False, "rules1.dl", 6)
    assert program.relations["bare"].doc == ""
