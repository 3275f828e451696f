import json

import ramekin
from ramekin.cli import main
from ramekin.engine import cache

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
