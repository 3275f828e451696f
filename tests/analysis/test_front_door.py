import csv
import json

import pytest

import ramekin
from ramekin.cli import main
from ramekin.reading.config import load_config

SCRIPT = """\
import numpy as np

class Base: pass
class Scaler(Base):
    def apply(self, x):
        return x * 2

y = Scaler().apply(np.zeros((2, 3)))
"""
COLUMNS = {
    "tensor_param": "file function name dtype shape",
    "tensor_return": "file function dtype shape",
    "tensor_var": "file function line name dtype shape",
    "weight": "file line owner name dtype shape path",
    "points_to": "file function line name value",
    "inherits": "cls base",
    "call_edge": "caller callee file line",
    "finding": "file line severity code message",
    "gap": "file line cause detail",
    "tensor_rank": "shape rank elements",
    "tensor_axis": "shape axis from_end size label",
    "tensor_operation": "file function line operation operands dtype shape",
    "tensor_operand": "operands position dtype shape",
    "contract": "file function variant position name dtype shape",
    "requirement": "file function variant condition source line",
}


def variables(result):
    return {(name, dtype, shape) for *_, name, dtype, shape in result.rows("tensor_var")}


def test_the_public_relations_are_data_frames(project):
    result = ramekin.analyze(project({"main.py": SCRIPT}))
    assert {name: " ".join(frame.columns) for name, frame in result.items()} == COLUMNS
    assert result["tensor_param"].to_numpy().tolist() == [
        ["main.py", "Scaler.apply", "x", "float64", "(2, 3)"]
    ]
    assert result.rows("inherits") == [("main.Scaler", "main.Base")]
    assert ("main", "numpy.zeros", "main.py", 8) in result.rows("call_edge")


def test_the_command_shows_signatures_and_writes_tables(project, capsys):
    root = project({"main.py": SCRIPT + "import other\nother.run()\n"})
    assert main(["analyze", str(root), "--out", str(root / "out")]) == 0
    shown = capsys.readouterr().out
    assert "  Scaler.apply\n    x   float64 (2, 3)\n    ->  float64 (2, 3)" in shown
    assert "3 of 3 tensors are fully known" in shown
    assert "main.py:10  unmodelled: other.run" in shown
    with (root / "out" / "tensor_return.tsv").open(newline="") as file:
        assert list(csv.reader(file, delimiter="\t")) == [
            COLUMNS["tensor_return"].split(),
            ["main.py", "Scaler.apply", "float64", "(2, 3)"],
        ]


def test_analysed_code_is_never_run(project):
    root = project({"main.py": "import pathlib\npathlib.Path(__file__ + '.ran').write_text('x')\n"})
    ramekin.analyze(root)
    assert [path.name for path in root.iterdir()] == ["main.py"]


def test_users_text_cannot_steer_the_terminal(project, capsys):
    root = project({"main.py": "class A: pass\ngetattr(A(), '\\x1b[2J')\n"})
    main(["analyze", str(root)])
    shown = capsys.readouterr().out
    assert "\\x1b[2J" in shown
    assert "\x1b" not in shown


def test_a_users_rules_may_reuse_internal_names(project):
    rules = """
        .type Value <: symbol
        .decl edge(function: symbol, name: symbol)
        .output edge
        edge(function, name) :- tensor_param(_, function, name, "float64", _).
        finding(file, line, "warning", "wide", name) :- tensor_var(file, _, line, name, "float64", _).
    """
    root = project({"main.py": SCRIPT, "mine.dl": rules})
    result = ramekin.analyze(root, rules=[root / "mine.dl"])
    assert result["edge"].to_dict("records") == [{"function": "Scaler.apply", "name": "x"}]
    assert result.rows("finding") == [("main.py", 8, "warning", "wide", "y")]


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["nowhere"], "nowhere: no such file or folder"),
        ({"notes.txt": ""}, ["."], "no Python files here"),
        ({"a.py": ""}, [".", "--entry", "b.py"], "b.py: no such entry"),
        ({"a.py": ""}, [".", "--rules", "r.dl"], "r.dl: no such rule file"),
        ({"a.py": "", "r.dl": "\ngap(x) :- ."}, [".", "--rules", "r.dl"], "r.dl:2:"),
        ({"a.py": "", "r.dl": ".decl gap(x: number)"}, [".", "--rules", "r.dl"], "r.dl:1: gap is a public"),
        ({"a.py": ""}, [".", "--call", "f()"], "--call needs one file"),
        ({"a.py": ""}, ["a.py", "--call", "f("], "--call: '(' was never closed"),
        ({"a.py": ""}, ["a.py", "--call", "f(int64[1.5])"], "`1.5` is no axis"),
        ({"a.py": ""}, [".", "--follow", "absent_package"], "cannot follow absent_package"),
        ({"a.py": "", "pyproject.toml": "[tool.ramekin]\nentry = []"}, ["."], "has no setting 'entry'"),
        ({"a.py": "", "pyproject.toml": "[tool.ramekin]\nentries = 'a'"}, ["."], "must be a list of text"),
        ({"a.py": "", "pyproject.toml": "[tool.ramekin"}, ["."], "pyproject.toml: Expected ']'"),
        ({"a.py": "", "ariadne-types.json": "[]"}, ["."], "expected an object with a list `types`"),
    ],
)
def test_unusable_input_gets_one_line_and_status_2(project, monkeypatch, capsys, files, arguments, message):
    monkeypatch.chdir(project(files))
    assert main(["analyze", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_settings_choose_entries_and_give_hints(project):
    settings = """
        [tool.ramekin]
        entries = ["run.py"]
        hints = { "run.py:2" = "float32[N, 3]" }
    """
    other = "import numpy\nz = numpy.ones(2)\n"
    root = project({"pyproject.toml": settings, "run.py": "import io2\nx = io2.load()\n", "other.py": other})
    assert variables(ramekin.analyze(root)) == {("x", "float32", "(N, 3)")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_may_be_saved_by_windows(project, encoding):
    settings = '[tool.ramekin]\r\nexclude = ["café"]\r\n'.encode(encoding)
    assert load_config(project({"pyproject.toml": settings})).exclude == ("café",)


def test_excluded_and_hidden_folders_have_no_entries(project):
    script = "import numpy\n{} = numpy.ones(2)\n"
    files = {
        f"{folder}/run.py": script.format(folder.strip(".")) for folder in ("kept", "old", ".hidden", "env")
    }
    root = project({**files, "env/pyvenv.cfg": "", "pyproject.toml": "[tool.ramekin]\nexclude = ['old/']"})
    assert variables(ramekin.analyze(root)) == {("kept", "float64", "(2,)")}


def test_ariadnes_sidecar_is_read(project):
    types = [
        {"module": "run.py", "function": "load", "variable": "x", "dtype": "int64", "shape": "4 rows"},
        {"module": "run.py", "variable": "absent", "shape": ""},
        {"module": "run.py", "variable": "x", "dtype": "complex999"},
    ]
    script = "import io2\ndef load():\n    x = io2.load()\n    x = x[0]\nload()\n"
    result = ramekin.analyze(project({"run.py": script, "ariadne-types.json": json.dumps({"types": types})}))
    assert variables(result) == {("x", "int64", "(4, rows)"), ("x", "int64", "(rows,)")}
    assert {code for _, _, _, code, _ in result.rows("finding")} == {"hint-invalid", "hint-unused"}


def test_an_installed_package_is_followed_without_importing_it(project, monkeypatch):
    library = "import numpy\ndef table(n):\n    return numpy.zeros((n, n))\nopen('imported', 'w')\n"
    files = {"app/main.py": "import shapely2\nx = shapely2.table(3)\n"}
    root = project({**files, "env/lib/python3.11/site-packages/shapely2/__init__.py": library})
    monkeypatch.setenv("VIRTUAL_ENV", str(root / "env"))
    monkeypatch.chdir(root)
    assert variables(ramekin.analyze(root / "app")) == set()
    result = ramekin.analyze(root / "app", follow=["shapely2"])
    assert variables(result) == {("x", "float64", "(3, 3)")}
    assert ("main", "shapely2.table", "main.py", 2) in result.rows("call_edge")
    assert not (root / "imported").exists()


def test_a_folder_that_is_a_package_imports_itself(project):
    files = {"tool/__init__.py": "", "tool/sizes.py": "N = 5"}
    root = project({**files, "tool/run.py": "import numpy\nfrom tool.sizes import N\nx = numpy.ones(N)\n"})
    assert variables(ramekin.analyze(root / "tool")) == {("x", "float64", "(5,)")}


def test_packages_are_found_where_setuptools_is_told_to_look(project):
    files = {
        "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["lib", "..", 3]\n',
        "lib/tool/__init__.py": "N = 5",
        "demo/run.py": "import numpy\nfrom tool import N\nx = numpy.ones(N)\n",
    }
    assert variables(ramekin.analyze(project(files), entries=["demo/run.py"])) == {("x", "float64", "(5,)")}
