import gc
import json
import os
import subprocess
import sys

import pytest

import ramekin
from ramekin.cli import main
from ramekin.engine import BudgetExceeded, Solver
from ramekin.solving.parts import Request
from ramekin.solving.program import RULES
from ramekin.solving.workers import in_processes

FILES = {
    "model.py": """\
import numpy as np

class Net:
    def __init__(self, weights):
        self.weights = weights

    def run(self, x):
        return x @ self.weights

    def never_called(self):
        table = np.eye(2)
""",
    "good.py": "import numpy as np\nfrom model import Net\ny = Net(np.ones((3, 4))).run(np.ones((2, 3)))\n",
    "bad.py": "import numpy as np\nfrom model import Net\nNet(np.ones((3, 4))).run(np.ones((2, 5)))\n",
    "worse.py": "import numpy as np\nfrom model import Net\nNet(np.ones((3, 4))).run(np.ones((2, 6)))\n",
}


def test_scripts_are_merged_with_what_none_of_them_reaches(project):
    result = ramekin.analyze(project(FILES))
    assert {row[1:] for row in result.rows("tensor_param")} == {
        ("Net.__init__", "weights", "float64", "(3, 4)"),
        *(("Net.run", "x", "float64", f"(2, {size})") for size in (3, 5, 6)),
    }
    assert ("model.py", "Net.never_called", 11, "table", "float64", "(2, 2)") in result.rows("tensor_var")
    why = result.why("tensor_var", ("good.py", "<module>", 3, "y", "float64", "(2, 4)"))
    assert why.rule.file.endswith("covers.dl")


def test_check_needs_no_configuration_and_tells_a_fault_once(project, capsys):
    assert main(["check", str(project(FILES)), "--format", "json"]) == 1
    answer = json.loads(capsys.readouterr().out)
    ((file, line, caller),) = [(f["file"], f["line"], f["calls"][0]["file"]) for f in answer["findings"]]
    assert (file, line, caller) == ("model.py", 8, "bad.py")
    assert answer["coverage"]["unreached_functions"] == 0


def test_one_entry_over_the_budget_costs_the_others_nothing(project, monkeypatch):
    monkeypatch.setattr("ramekin.solving.run.ROW_BUDGET", 100_000)
    numbers = "".join(f"x{n} = [{n}, len('{n}')]\n" for n in range(2000))
    result = ramekin.analyze(project({**FILES, "heavy.py": numbers}), ["heavy.py", "good.py"])
    assert result.rows("gap") == [
        ("heavy.py", 1, "unreadable", "there are too many ways through it to follow")
    ]
    assert result.rows("tensor_var") == [("good.py", "<module>", 3, "y", "float64", "(2, 4)")]


def test_results_that_pass_the_budget_cost_only_their_script(project):
    def digest(solved):
        if ("good.py",) in solved.rows("read_file"):
            error = BudgetExceeded("too many rows")
            error.file = str(RULES)
            raise error
        return solved.rows("unreadable")

    ((_, rows),) = Request.of(project(FILES), ["good.py"]).parts(digest)
    assert rows == [("good.py", 1, "there are too many ways through it to follow")]


def test_a_users_rules_see_all_scripts_at_once(project, capsys):
    rules = """
finding("model.py", 1, "warning", "sizes", to_string(n)) :- n = count : tensor_param(_, _, "x", _, _).
"""
    root = project({**FILES, "own.dl": rules})
    main(["check", str(root), "--rules", str(root / "own.dl"), "--format", "json"])
    found = json.loads(capsys.readouterr().out)["findings"]
    assert [(one["code"], one["message"]) for one in found if one["severity"] == "warning"] == [
        ("sizes", "3")
    ]


def test_signatures_gather_from_all_scripts(project, capsys):
    assert main(["signatures", str(project(FILES))]) == 0
    assert 'def run(self, x: Float64[np.ndarray, "2 _"])' in capsys.readouterr().out


def test_a_hint_is_unused_only_if_no_script_uses_it(project):
    data = "import db\ndef load():\n    return db.read()  # ramekin: uint8[4]\nprint()  # ramekin: int8[1]\n"
    root = project(
        {"data/__init__.py": data, "a.py": "import data\ndata.load()", "b.py": "import data\nprint()"}
    )
    assert [row[:4] for row in ramekin.analyze(root).rows("finding")] == [
        ("data/__init__.py", 4, "warning", "hint-unused")
    ]


LIBRARY = {
    "zoo/__init__.py": "",
    "zoo/blocks.py": """\
from torch import nn

class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.inner = nn.Linear(width, 4 * width, bias=False)
""",
    "zoo/nets.py": """\
import torch
from torch import nn
from .blocks import Block

class Stage(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.blocks = nn.ModuleList([Block(width) for _ in range(2)])

class Net(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.stage = Stage(width)
        self.apply(self.reset)

    def reset(self, module):
        pass

    def wrong(self):
        return torch.ones(2) @ torch.ones(3)
""",
}


def test_a_large_library_is_analysed_in_shares_down_to_its_weights(project, monkeypatch):
    monkeypatch.setattr("ramekin.solving.division.SHARE_BYTES", 300)
    result = ramekin.analyze(project(LIBRARY))
    weights = {row[2:] for row in result.rows("weight")}
    assert weights == {
        ("Block", "inner.weight", "float32", shape, "") for shape in ("(32, 8)", "(4*width, width)")
    }
    edges = {row[:2] for row in result.rows("call_edge")}
    assert ("zoo.nets.Stage.__init__", "zoo.blocks.Block.__init__") in edges
    assert ("zoo.nets.Net.__init__", "zoo.nets.Net.reset") in edges
    assert [row[:4] for row in result.rows("finding")] == [("zoo/nets.py", 20, "error", "contraction")]
    assert ramekin.analyze(project(LIBRARY), jobs=2).rows("weight") == result.rows("weight")


def test_made_up_arguments_do_not_blur_what_scripts_ran(project):
    unused = "\n    def again(self, x):\n        return self.run(x)\n\ndef ask():\n    Net('why?')\n"
    result = ramekin.analyze(project({**FILES, "model.py": FILES["model.py"] + unused}))
    held = {(function, name, value) for _, function, _, name, value in result.rows("points_to")}
    assert {("Net.again", "x", "?"), ("Net.__init__", "weights", "'why?'")} <= held
    assert ("Net.run", "x", "?") not in held


def test_report_and_explain_gather_from_all_scripts(project, capsys, tmp_path):
    root, page = project(FILES), tmp_path / "report.html"
    assert main(["explain", str(root), "model.py:8:x", "--jobs", "1"]) == 0
    assert main(["report", str(root), "--out", str(page), "--jobs", "1"]) == 0
    for text in (capsys.readouterr().out, page.read_text("utf-8")):
        assert all(f"float64 (2, {size})" in text for size in (3, 5, 6))
    assert "<h2>1 finding</h2>" in page.read_text("utf-8")


def test_a_worker_that_dies_loses_only_its_own_item():
    # Built-in functions can be sent to another process under any start method.
    items = ["1", "__import__('os')._exit(1)", "3", "4"]
    assert dict(in_processes(eval, items, 2, lambda _: "died")) == {0: 1, 1: "died", 2: 3, 3: 4}


def test_the_instance_that_gives_a_contract_adds_no_weights_to_a_scripts(project):
    model = (
        "from torch import nn\n"
        "class Net(nn.Module):\n"
        "    def __init__(self, width):\n"
        "        super().__init__()\n"
        "        self.head = nn.Linear(width, 2, bias=False)\n"
        "    def forward(self, x):\n"
        "        return self.head(x)\n"
    )
    result = ramekin.analyze(project({"model.py": model, "train.py": "import model\nmodel.Net(5)\n"}))
    assert result.rows("contract")
    assert [row[-2:] for row in result.rows("weight")] == [("(2, 5)", "head.weight")]


def test_an_ascii_terminal_gets_the_finding(project):
    root = project({"main.py": "import numpy as np\nnp.ones(2) @ np.ones(3)  # é\n"})
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "ramekin", "check", root]
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=False)
    assert (rb"# \xe9" in done.stdout, done.stderr) == (True, b"")


def test_the_hints_of_a_file_that_cannot_be_read_are_not_called_unused(project):
    root = project({"main.py": "x = f()  # ramekin: float32[2]\nprint 'old'\n", "other.py": "print(1)\n"})
    assert ramekin.analyze(root).rows("finding") == []


def test_a_copy_that_holds_shapes_is_not_called_as_a_model(project):
    script = (
        "import jax\n"
        "from flax import nnx\n"
        "class Net(nnx.Module):\n"
        "    def __init__(self): self.head = nnx.Linear(4, 2, rngs=nnx.Rngs(0))\n"
        "    def __call__(self, x): return self.head(x)\n"
        "print(jax.tree.map(jax.numpy.shape, nnx.state(Net())))\n"
    )
    result = ramekin.analyze(project({"main.py": script}))
    assert result.rows("finding") == []
    assert [row[-1] for row in result.rows("tensor_return")] == ["(..., 2)"]


def test_findings_with_one_place_and_code_stay_apart_in_several_scripts(project, capsys):
    sidecar = json.dumps({"types": [1, 2]})
    main(["check", str(project({**FILES, "ariadne-types.json": sidecar})), "--format", "json", "--jobs", "1"])
    found = json.loads(capsys.readouterr().out)["findings"]
    assert [one["message"][:7] for one in found if one["code"] == "hint-invalid"] == ["entry 1", "entry 2"]


@pytest.mark.parametrize("command", ["check", "analyze", "signatures"])
def test_the_memory_of_a_script_is_freed_without_a_collection(tmp_path, command):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def solvers():
        return sum(isinstance(each, Solver) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = solvers()
        main([command, str(tmp_path), "--jobs", "1"])
        assert solvers() == before
    finally:
        gc.enable()
