import json

import ramekin
from ramekin.cli import main
from ramekin.division import divide
from ramekin.engine import cache
from ramekin.parts import Request
from ramekin.project import Project
from ramekin.workers import in_order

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
    assert why.rule.file.endswith("slots.dl")


def test_check_needs_no_configuration_and_tells_a_fault_once(project, capsys):
    assert main(["check", str(project(FILES)), "--format", "json"]) == 1
    answer = json.loads(capsys.readouterr().out)
    ((file, line, caller),) = [(f["file"], f["line"], f["calls"][0]["file"]) for f in answer["findings"]]
    assert (file, line, caller) == ("model.py", 8, "bad.py")
    assert answer["coverage"]["unreached_functions"] == 0


def test_one_entry_over_its_budget_costs_the_others_nothing(project, monkeypatch):
    monkeypatch.setattr("ramekin.analysis.LEAST_ROW_BUDGET", 100_000)
    functions = "".join(f"def f{n + 1}(x): return f{n}(f{n}(x))\n" for n in range(40))
    root = project({**FILES, "heavy.py": f"def f0(x): return x\n{functions}f40(1)\n"})
    result = ramekin.analyze(root, ["heavy.py", "good.py"])
    assert {(file, cause) for file, _, cause, _ in result.rows("gap")} == {("heavy.py", "budget")}
    assert result.rows("tensor_var") == [("good.py", "<module>", 3, "y", "float64", "(2, 4)")]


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
    monkeypatch.setattr("ramekin.division.SHARE_BYTES", 300)
    result = ramekin.analyze(project(LIBRARY))
    weights = {row[2:] for row in result.rows("weight")}
    assert weights == {("Block", "inner.weight", "float32", shape, "") for shape in ("(32, 8)", "(?, ?)")}
    edges = {row[:2] for row in result.rows("call_edge")}
    assert ("zoo.nets.Stage.__init__", "zoo.blocks.Block.__init__") in edges
    assert ("zoo.nets.Net.__init__", "zoo.nets.Net.reset") in edges
    assert [row[:4] for row in result.rows("finding")] == [("zoo/nets.py", 20, "error", "contraction")]
    assert ramekin.analyze(project(LIBRARY), jobs=2).rows("weight") == result.rows("weight")


def test_the_demonstrations_of_a_large_plain_package_run_in_its_shares(project, monkeypatch):
    monkeypatch.setattr("ramekin.division.SHARE_BYTES", 100)
    chain = "def a(): b()\ndef b(): c()\ndef c(): d()\ndef d(): pass\n"
    demo = "from .chain import a\n\nif __name__ == '__main__':\n    width = 2 + 3\n    a()\n"
    root = project({"kit/__init__.py": "", "kit/chain.py": chain, "kit/one.py": demo, "kit/two.py": demo})
    assert [len(pieces) for pieces in divide(Project(root), Request.of(root).starts)] == [0, 3]
    result = ramekin.analyze(root)
    assert ("kit/two.py", "<module>", 4, "width", "5") in result.rows("points_to")
    calls = [
        ("one", "chain.a"),
        ("two", "chain.a"),
        *((f"chain.{x}", f"chain.{y}") for x, y in ("ab", "bc", "cd")),
    ]
    assert {row[:2] for row in result.rows("call_edge")} == {(f"kit.{x}", f"kit.{y}") for x, y in calls}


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
    assert list(in_order(eval, items, 2, lambda _: "died")) == [1, "died", 3, 4]


def test_cached_facts_that_are_stale_or_damaged_are_rebuilt(project, monkeypatch):
    stored = []
    store = cache.store
    monkeypatch.setattr(cache, "store", lambda name, data: (stored.append(name), store(name, data)))

    def shape(size):
        root = project({"a.py": f"import numpy\nx = numpy.ones({size})\n"})
        return ramekin.analyze(root).rows("tensor_var")[0][-1]

    assert (shape(2), shape(3)) == ("(2,)", "(3,)")
    written = len(stored)
    assert (shape(3), len(stored)) == ("(3,)", written)
    (cache.folder() / "plans" / stored[-1]).write_bytes(b"torn")
    assert (shape(3), len(stored)) == ("(3,)", written + 1)
