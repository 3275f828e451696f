import os
import pickle
import sys
import zlib

import pytest

import ramekin
from ramekin.engine import cache
from ramekin.reading.disk import Disk
from ramekin.solving import part_cache
from ramekin.solving import run as analysis

FILES = {
    "a.py": "import numpy, sizes\nx = numpy.ones(sizes.width)\n",
    "b.py": "import json, numpy\ny = numpy.ones(json.load(open('b.json')))\n",
    "c.py": "import numpy, later\nz = numpy.ones(later.depth)\n",
    "sizes/__init__.py": "width = 2\n",
    "b.json": "3",
}


@pytest.fixture
def run(project, monkeypatch):
    """Analyses the project, and gives its shapes and the scripts that were solved for that."""
    root, solved, solve = project(FILES), [], analysis.solve
    monkeypatch.setattr(
        analysis, "solve", lambda rounds, starts: (solved.extend(starts.scripts), solve(rounds, starts))
    )

    def run(changes=(), **options):
        project(dict(changes))
        solved.clear()
        shapes = [row[-1] for row in ramekin.analyze(root, **options).rows("tensor_var")]
        return shapes, [path.name for path in solved]

    assert run() == (["(2,)", "(3,)", "..."], ["a.py", "b.py", "c.py"])
    return run


def test_an_unchanged_project_is_not_solved_again(run):
    assert run() == (["(2,)", "(3,)", "..."], [])


def test_only_what_an_edit_touches_is_solved_again(run):
    assert run({"sizes/__init__.py": "width = 5\n"}) == (["(5,)", "(3,)", "..."], ["a.py"])
    assert run({"b.json": "6"}) == (["(5,)", "(6,)", "..."], ["b.py"])
    assert run({"later.py": "depth = 7\n"}) == (["(5,)", "(6,)", "(7,)"], ["c.py"])


def test_settings_and_command_lines_are_told_apart(run):
    assert len(run(argv=["1"])[1]) == 3
    assert len(run({"pyproject.toml": "[tool.ramekin]\nkeras = 2\n"})[1]) == 3


def test_damaged_entries_are_rebuilt(project, monkeypatch):
    root, stored, store = project(FILES), [], cache.store
    monkeypatch.setattr(cache, "store", lambda name, data: (stored.append(name), store(name, data)))
    first = ramekin.analyze(root)
    assert stored
    for name in stored:
        (cache.folder() / "plans" / name).write_bytes(b"torn")
    assert ramekin.analyze(root) == first


def test_an_entry_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    name = part_cache.name_of(tmp_path)
    cache.store(name, zlib.compress(pickle.dumps({}) + pickle.dumps(Trap())))
    assert part_cache.load(name, Disk()) is None
    assert not (tmp_path / "sprung").exists()


def test_a_link_that_leads_elsewhere_is_followed_again(run, tmp_path):
    for size in (8, 9):
        (tmp_path / f"{size}.json").write_text(str(size))
        (tmp_path / "b.json").unlink()
        (tmp_path / "b.json").symlink_to(f"{size}.json")
        assert run() == (["(2,)", f"({size},)", "..."], ["b.py"])


def test_another_folder_of_downloads_is_looked_at(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    assert len(run()[1]) == 3


def test_answers_from_without_pyarrow_are_not_kept_once_it_is_there(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert len(run()[1]) == 3
