"""The cache saves work, and can never change a result."""

import os
from pathlib import Path

import pytest

from ramekin.engine import cache, load_program, program
from ramekin.engine.front import grammar
from ramekin.engine.planner import compiler


@pytest.fixture
def main(tmp_path: Path) -> Path:
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/part.dl").write_text("r(1).")
    (tmp_path / "main.dl").write_text('.decl r(x: number)\n.output r\n#include "part.dl"\n')
    return tmp_path / "main.dl"


def rows_in_a_new_process(main: Path) -> list[tuple]:
    program._loaded.clear()
    solver = load_program([main], [main.parent / "lib"]).solver()
    solver.run()
    return solver.rows("r")


def test_an_unchanged_program_is_not_compiled_again(main, monkeypatch):
    rows_in_a_new_process(main)
    monkeypatch.delattr(compiler, "compile_plan")
    assert rows_in_a_new_process(main) == [(1,)]


def test_only_the_edited_file_is_parsed_again(main, monkeypatch):
    rows_in_a_new_process(main)
    parsed, parse = [], grammar.parse
    monkeypatch.setattr(grammar, "parse", lambda passage: parsed.append(passage.file) or parse(passage))
    (main.parent / "lib/part.dl").write_text("r(2).")
    assert rows_in_a_new_process(main) == [(2,)]
    assert parsed == [str(main.parent / "lib/part.dl")]


def test_a_new_file_that_hides_an_include_is_noticed(main):
    before = load_program([main], [main.parent / "lib"])
    assert load_program([main], [main.parent / "lib"]) is before
    (main.parent / "part.dl").write_text("r(3).")
    assert load_program([main], [main.parent / "lib"]) is not before
    assert rows_in_a_new_process(main) == [(3,)]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"\x07"]
)
def test_damaged_entries_are_ignored(main, private_cache, damage):
    rows_in_a_new_process(main)
    for entry in private_cache.glob("*/*"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert rows_in_a_new_process(main) == [(1,)]


def test_an_unwritable_cache_is_harmless(main, monkeypatch):
    monkeypatch.setenv("RAMEKIN_CACHE", str(main / "below a file"))
    assert rows_in_a_new_process(main) == [(1,)]


def test_a_full_cache_drops_the_entries_that_were_not_used(private_cache, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_BYTES", 2500)
    monkeypatch.setattr(cache, "TIDYING_BYTES", 1000)
    used, unused, new = map(cache.key, "abc")
    for age, name in enumerate((used, unused)):
        cache.store(name, bytes(1000))
        os.utime(private_cache / "plans" / name, (age, age))
    (stranger := private_cache / "plans/notes.txt").write_bytes(bytes(5000))
    cache.load(used)
    cache.store(new, bytes(1000))
    assert {path.name for path in stranger.parent.iterdir()} == {used, new, stranger.name}
