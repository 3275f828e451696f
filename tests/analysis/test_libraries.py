"""Libraries that users add, starting from the example in docs/reference/libraries.md."""

import subprocess
import sys
from pathlib import Path

import pytest
from rule_cases import Case, cases_in

import ramekin
from ramekin.cli import main

(EXAMPLE,) = (
    case for case in cases_in(Path(__file__).parents[2] / "docs/reference/libraries.md") if case.files
)
FOLDER = {name: text for name, text in EXAMPLE.files.items() if name.startswith("fastgate_model/")}
USER = Case("user", {"main.py": EXAMPLE.files["main.py"]})
SETTING = {"pyproject.toml": '[tool.ramekin]\nlibraries = ["fastgate_model"]\n'}
ROWS, STUB = "fastgate_model/rows.dl", "fastgate_model/stubs/fastgate/layers/gated.pyi"


def test_a_setting_adds_the_library(project):
    assert USER.found(USER.analyze(project(FOLDER | SETTING))) == USER.expected()


def test_an_installed_package_adds_it_without_being_imported(project):
    package = {f"package/{name}": text for name, text in FOLDER.items()}
    package["package/fastgate_model/__init__.py"] = "raise SystemExit('imported')"
    root = project(package | {"package/pyproject.toml": EXAMPLE.files["package/pyproject.toml"]})
    target = root / "user/.venv/lib/python3/site-packages"
    install = ["install", "-q", "--no-index", "--no-build-isolation", "--target", target, root / "package"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert USER.found(USER.analyze(root / "user")) == USER.expected()


def test_an_edit_of_a_stub_is_seen(project):
    root = project(FOLDER | SETTING | USER.files)
    assert ramekin.analyze(root).rows("tensor_var")[0][-1] == "(2, 7, 32)"
    project({STUB: FOLDER[STUB].replace("2 * outputs", "40 * outputs")})
    assert ramekin.analyze(root).rows("tensor_var")[0][-1] == "(2, 7, 640)"


def test_rows_and_rules_may_use_any_private_name(project):
    own = ".decl {0}(n: number)\n{0}(1).\n"
    rules = own.format("val") + own.format("mine") + own.format("tensor_axis") + ".output mine\n"
    files = {ROWS: FOLDER[ROWS] + own.format("at") + own.format("mine").replace("1", "2"), "own.dl": rules}
    case = Case("names", FOLDER | SETTING | USER.files | files)
    root = project(case.files)
    result = ramekin.analyze(root, rules=[root / "own.dl"])
    assert USER.found(result) == USER.expected()
    assert result.rows("mine") == [(1,)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({ROWS: FOLDER[ROWS] + "model(.\n"}, "rows.dl:3:"),
        ({ROWS: FOLDER[ROWS].replace("x, weight", "x; weight")}, "rows.dl:2: fastgate.gate has the sign"),
        ({ROWS: FOLDER[ROWS].replace("->", "=>")}, "rows.dl:2: fastgate.gate has the shape"),
        ({ROWS: FOLDER[ROWS].split("\n", 1)[1]}, "rows.dl:1: fastgate.gate has a model, but"),
        ({STUB: "\nclass Gated(:\n"}, "gated.pyi:2:"),
        ({"fastgate_model/stubs/fastgate/more.py": ""}, "more.py:1: the name of a stub must end in .pyi"),
        ({"fastgate_model/stubs/fastgate.pyi": ""}, "fastgate.pyi:1: a stub goes into the folder"),
        ({"pyproject.toml": '[tool.ramekin]\nlibraries = ["none"]\n'}, "none: no such library folder"),
        ({".venv/lib/python3/site-packages/a-1.dist-info/entry_points.txt": "[ramekin.libraries]\na = b\n"},
         "entry_points.txt:2: the package has no folder b"),
    ],
)  # fmt: skip
def test_a_bad_folder_gets_its_file_and_line(project, capsys, files, message):
    assert main(["check", str(project(FOLDER | SETTING | USER.files | files))]) == 2
    assert message in capsys.readouterr().err
