"""Files as people save them, and input that is out to be large."""

import json

import pytest

import ramekin

CLEAN = """\
import numpy as np

def rows(text):  # café
    if text:
        return np.zeros((len(text), 2))

x = rows("naïve")
"""
SAVED = {
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "coding comment": ("# coding: latin-1\n" + CLEAN.replace("\n\n", "\n", 1)).encode("latin-1"),
    "no last newline": CLEAN.rstrip().encode(),
}


def shapes(result):
    return {(file, line, name): shape for file, _, line, name, _, shape in result.rows("tensor_var")}


def notebook(*cells):
    parts = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# x = 1"}, *parts], "nbformat": 4})


@pytest.mark.parametrize("form", SAVED)
def test_how_a_file_is_saved_changes_nothing(project, form):
    assert shapes(ramekin.analyze(project({"a.py": SAVED[form]}))) == {("a.py", 7, "x"): "(5, 2)"}


def test_a_hint_is_found_whatever_ends_the_lines(project):
    source = "import reader\rx = reader.load()  # ramekin: float32[4]\r"
    assert shapes(ramekin.analyze(project({"a.py": source}))) == {("a.py", 2, "x"): "(4,)"}


def test_paths_may_have_spaces_other_scripts_and_loops(project):
    root = project({"мои модели/学习 1.py": CLEAN})
    (root / "loop").symlink_to(root)
    (root / "dangling.py").symlink_to(root / "nowhere.py")
    assert shapes(ramekin.analyze(root)) == {("мои модели/学习 1.py", 7, "x"): "(5, 2)"}


def test_files_that_are_not_python_3_are_reported_and_skipped(project):
    files = {"a.py": CLEAN, "old.py": "\nprint 'x'\n", "blob.py": b"\x7fELF\0\xff", "torn.ipynb": "{"}
    result = ramekin.analyze(project(files))
    assert shapes(result) == {("a.py", 7, "x"): "(5, 2)"}
    unreadable = {(file, line) for file, line, cause, _ in result.rows("gap") if cause == "unreadable"}
    assert unreadable == {("old.py", 2), ("blob.py", 1), ("torn.ipynb", 1)}


def test_ignored_files_are_skipped(project):
    files = dict.fromkeys(("a.py", "build/b.py", "sub/c_gen.py", "sub/keep_gen.py"), CLEAN)
    root = project({**files, ".gitignore": "build/\n*_gen.py\n!\n", "sub/.gitignore": "!keep_gen.py"})
    assert {file for file, _, _ in shapes(ramekin.analyze(root))} == {"a.py", "sub/keep_gen.py"}


def test_a_notebook_runs_cell_by_cell(project):
    cells = notebook(
        "%matplotlib inline\n!pip install \\\n  numpy\nimport numpy as np\nnames = !ls\nnp.zeros?",
        "%%bash\necho 'not Python",
        "%%time\ndef make(n):\n    y = np.ones((n\n        % 4, 2))\n    return y",
        "these words are no Python",
        "if True:\n    %time x = make(7)\nz = names.load()  # ramekin: float32[9]",
    )
    result = ramekin.analyze(project({"study.ipynb": cells}))
    assert shapes(result) == {
        ("study.ipynb:cell 4", 3, "y"): "(3, 2)",
        ("study.ipynb:cell 6", 2, "x"): "(3, 2)",
        ("study.ipynb:cell 6", 3, "z"): "(9,)",
    }
    assert ("study.ipynb:cell 5", 1, "unreadable") in {row[:3] for row in result.rows("gap")}


def test_a_cell_may_be_indented_as_a_whole(project):
    cells = notebook(
        " import numpy as np", "# sizes\n  !ls\n  x = np.ones(3)", "  y = x\n  not Python at all"
    )
    result = ramekin.analyze(project({"study.ipynb": cells}))
    assert shapes(result) == {("study.ipynb:cell 3", 3, "x"): "(3,)"}
    assert [row[:3] for row in result.rows("gap")] == [("study.ipynb:cell 4", 2, "unreadable")]


def test_an_expression_may_be_a_thousand_terms_deep(project):
    source = "import numpy as np\nx = np.ones(3)\ny = " + " + ".join(["x"] * 1000)
    assert shapes(ramekin.analyze(project({"a.py": source})))["a.py", 3, "y"] == "(3,)"


def test_deeper_than_python_parses_is_refused(project):
    result = ramekin.analyze(project({"a.py": "x = " + "-" * 100_000 + "1"}))
    assert [cause for _, _, cause, _ in result.rows("gap")] == ["unreadable"]


def test_a_call_tree_that_doubles_is_cut(project):
    functions = "".join(f"def f{n + 1}(x): return f{n}(f{n}(x))\n" for n in range(40))
    source = f"import numpy as np\ndef f0(x): return x\n{functions}f40(1)\nlater = np.ones(2)\n"
    result = ramekin.analyze(project({"a.py": source}), ["a.py"])
    assert shapes(result) == {("a.py", 44, "later"): "(2,)"}
    assert {cause for _, _, cause, _ in result.rows("gap")} == {"budget"}


def test_huge_constants_and_endless_growth_end(project):
    source = """
import numpy as np
import unknown
text, n, pair, x = "a", 2, (1,), np.ones(2)
while unknown.flag:
    text, n, pair, x = text + text, n**n, pair + pair, np.stack([x, x])
big = 10**400, [0] * 10**12, "x" * 10**10, 1 << 10**9
wide = np.zeros((10**10, 10**10))
"""
    result = ramekin.analyze(project({"a.py": source}))
    assert shapes(result)["a.py", 8, "wide"] == "(10000000000, 10000000000)"
    assert ("a.py", "<module>", 6, "x", "float64", "...") in result.rows("tensor_var")
