import re
from pathlib import Path

import pytest

import ramekin
from ramekin import rules
from ramekin.results.codes import CODES
from ramekin.results.findings import builtin_findings, gathered
from ramekin.results.places import Atlas, Place, Sources


def only_finding(root):
    (finding,) = builtin_findings(Atlas(ramekin.analyze(root, ["main.py"]).solved))
    return finding


def marked(root, notes):
    return [(note.place.line, Sources(root).text(note.place)) for note in notes]


def test_a_finding_names_the_lines_that_gave_its_sizes(write, network):
    root = write(network)
    finding = only_finding(root)
    assert finding.place == Place("layers.py", 8, 16, 31)
    assert (finding.severity, finding.code, finding.function) == ("error", "contraction", "Dense.__call__")
    assert "(8, 16) and (12, 2)" in finding.message
    weight = (5, "np.zeros((inputs, outputs))")
    assert marked(root, finding.causes) == [(5, "16"), weight, (6, "12"), weight]
    assert marked(root, finding.calls) == [(12, "second(h)"), (14, network["main.py"].splitlines()[-1])]


def test_a_size_is_followed_through_containers_and_closures(write):
    root = write(
        {
            "main.py": """\
import numpy as np
settings = {"widths": [3, 7]}
def maker(*sizes):
    return lambda: np.ones(sizes)
rows, columns = settings["widths"]
x = maker(rows, columns)().T.copy()
x + np.ones(2 * 4)
"""
        }
    )
    assert marked(root, only_finding(root).causes) == [(2, "3"), (4, "np.ones(sizes)"), (7, "2 * 4")]


def test_the_short_last_batch_is_one_finding_that_says_so(write):
    root = write(
        {
            "main.py": """\
import numpy as np
data = np.ones((1003, 5))
for epoch in range(3):
    for start in range(0, 1003, 10):
        data[start : start + 10] + np.ones((10, 5))
"""
        }
    )
    finding = only_finding(root)
    assert "(3, 5) and (10, 5)" in finding.message
    assert finding.remark == "only the last step of the loop fails"


@pytest.mark.parametrize("rows", [13, 1003], ids=["unrolled", "in laps"])
def test_a_fault_in_every_batch_is_told_with_a_full_one(write, rows):
    source = f"""\
import numpy as np
data = np.ones(({rows}, 5))
for start in range(0, {rows}, 10):
    data[start : start + 10] + np.ones(6)
"""
    assert "(10, 5) and (6,)" in only_finding(write({"main.py": source})).message


def test_many_failing_contexts_are_one_finding(write):
    source = "import numpy as np\ndef f(n):\n    np.ones(n) + np.ones(9)\nf(3)\nf(2)\nf(4)\n"
    result = ramekin.analyze(write({"main.py": source}))
    assert [line for _, line, *_ in result.rows("finding")] == [3]


def test_a_dtype_is_followed_to_where_it_began(write):
    source = "import numpy as np\nwhere = np.zeros(3)\nflat = where.reshape(-1)\nnp.ones(5, int)[flat]\n"
    root = write({"main.py": source})
    assert marked(root, only_finding(root).causes) == [(2, "np.zeros(3)")]


def test_an_assertion_shows_the_numbers_that_it_tested(write):
    root = write({"main.py": "width = 10\nheads = 4\nassert width % heads == 0\n"})
    assert marked(root, only_finding(root).causes) == [(1, "10"), (2, "4")]


def test_columns_count_characters(write):
    root = write({"main.py": "import numpy as np\nnäme = '日本'; np.ones(2) + np.ones(3)  # ü\n"})
    assert Sources(root).text(only_finding(root).place) == "np.ones(2) + np.ones(3)"


def test_findings_from_rules_of_the_user_are_kept(write):
    rule = 'finding(file, line, "warning", "wide", name) :- tensor_var(file, _, line, name, "float64", _).\n'
    root = write({"main.py": "import numpy as np\nx = np.ones(2)\n", "mine.dl": rule})
    (finding,) = gathered([[]], ramekin.analyze(root, rules=["mine.dl"]).solved, Sources(root))
    assert (finding.place, finding.code, finding.message) == (Place("main.py", 2, 1, 15), "wide", "x")


def test_every_code_in_the_rules_is_described():
    makers = r"(?:fails|warns|rejects|mismatch|requires_(?:equal|size|fit)|follows_pattern|failure_code)"
    pattern = re.compile(rf'(?:{makers}\([^,()]+, |primitive\.fail\(\s*)"([a-z][a-z-]*)"')
    files = [path for path in rules.FOLDER.rglob("*.*") if path.suffix in (".dl", ".pyi")]
    used = {code for path in files for code in pattern.findall(path.read_text(encoding="utf-8"))}
    assert "reshape" in used
    assert used <= CODES.keys()
    page = (Path(__file__).parents[2] / "docs/reference/checks.md").read_text(encoding="utf-8")
    assert [code for code in CODES if f"| `{code}` |" not in page] == []


def test_a_message_names_no_private_operation(write):
    root = write({"main.py": "import torch\ntorch.nn.BatchNorm1d(3)(torch.ones(2, 3, 4, 5))\n"})
    finding = only_finding(root)
    assert finding.message.startswith("the layer's input: shape (2, 3, 4, 5) has rank 4")
    assert finding.causes
