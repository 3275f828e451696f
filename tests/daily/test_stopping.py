import json
import os
import signal
import sys

import pytest

import ramekin
from ramekin.cli import main
from ramekin.solving import deadline
from ramekin.solving.rounds import Rounds

FILES = {
    "a.py": """\
import numpy as np
import settings

np.ones(2) @ np.ones(3)
early, x = np.ones(4), np.ones(5)
if settings.flag:
    import last_straw
    x = last_straw.make()
y = x.reshape(2, 3)
""",
    "last_straw/__init__.py": "import numpy as np\ndef make():\n    return np.ones(6)\n",
    "z.py": "import numpy as np\nnp.ones(4) @ np.ones(5)\n",
}


@pytest.fixture
def at_last_straw(monkeypatch):
    """Has something happen when the analysis of a.py comes to its last import."""

    def arrange(action):
        find = Rounds._module

        def module(self, entry, name):
            if name == "last_straw":
                action(self.solver)
            return find(self, entry, name)

        monkeypatch.setattr(Rounds, "_module", module)

    return arrange


def test_nothing_rests_on_what_comes_after_a_halt(project, at_last_straw):
    at_last_straw(lambda solver: solver.run_clock_out_in(0))
    result = ramekin.analyze(project(FILES), ["a.py"])
    assert [row[:3] for row in result.rows("finding")] == [("a.py", 4, "error")]
    assert ("a.py", 8, "budget", "the analysis stops here, since it has taken too long") in result.rows("gap")
    assert [row[-1] for row in result.rows("tensor_var") if row[3] == "early"] == ["(4,)"]


def test_ctrl_c_ends_with_what_is_known_and_caches_none_of_it(project, at_last_straw, capsys):
    presses = [signal.SIGINT]
    at_last_straw(lambda _: presses and os.kill(os.getpid(), presses.pop()))
    command = ["check", str(project(FILES)), "--jobs", "1", "--format", "json"]
    assert main(command) == 130
    answer = json.loads(capsys.readouterr().out)
    assert [(one["file"], one["line"]) for one in answer["findings"]] == [("a.py", 4)]
    assert answer["coverage"]["cut_short"] == ["a.py"]
    assert "z.py" in [one["file"] for one in answer["coverage"]["unreadable"]]
    assert main(command) == 1
    answer = json.loads(capsys.readouterr().out)
    assert [one["file"] for one in answer["findings"]] == ["a.py", "z.py"]
    assert answer["coverage"]["cut_short"] == []


@pytest.mark.parametrize("option", [True, False])
def test_a_time_limit_that_leaves_nothing_is_no_all_clear(project, capsys, option):
    root = project({**FILES, "pyproject.toml": "" if option else "[tool.ramekin]\ntime-limit = 1e-9\n"})
    assert main(["check", str(root), *["--time-limit", "1e-9"] * option]) == 2
    assert "stopped before it came here" in capsys.readouterr().err


def test_an_analysis_that_was_stopped_writes_no_baseline(project, at_last_straw, monkeypatch, capsys):
    at_last_straw(lambda _: monkeypatch.setattr(deadline, "has_passed", lambda _: True))
    root = project(FILES)
    assert main(["check", str(root), "--jobs", "1", "--write-baseline", str(root / "known.json")]) == 2
    assert "stopped early" in capsys.readouterr().err
    assert not (root / "known.json").exists()


def test_a_terminal_is_told_the_file_at_work(project, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["check", str(project(FILES)), "--jobs", "1"])
    shown = capsys.readouterr().err
    assert "[1/3] a.py" in shown
    assert "[2/3] z.py" in shown
