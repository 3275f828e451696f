"""An import finds what it would after the project's own install, or in IPython."""

import json

import pytest

import ramekin

MODULE = "import numpy as np\ndef f(x): return x @ np.zeros((4, 5))\n"
CALL = "import numpy as np\nf(np.zeros((2, 3)))\n"


def errors(path):
    result = ramekin.analyze(path)
    assert not [gap for gap in result.rows("gap") if "unreadable" in gap]
    return [(file, line, code) for file, line, _, code, _ in result.rows("finding")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[tool.poetry]\npackages = [{include = "pkg", from = "code/lib"}]'),
        ("pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["code/lib/pkg"]'),
        ("pyproject.toml", '[tool.uv.workspace]\nmembers = ["code/*"]'),
        ("pyproject.toml", '[tool.uv.sources]\npkg = {path = "code/lib", editable = true}'),
        ("pyproject.toml", '[tool.setuptools]\npackage-dir = {pkg = "code/lib/pkg"}'),
        ("setup.cfg", "[options]\r\npackage_dir =\r\n    = code/lib\r\n[tool:pytest]\r\n"),
        ("setup.py", "import setuptools\nsetuptools.setup(package_dir={'': 'code/lib'})"),
    ],
)
def test_one_script_finds_its_package(project, name, text):
    files = {name: text, "code/lib/pkg/__init__.py": MODULE, "scripts/run.py": "from pkg import f\n" + CALL}
    assert errors(project(files) / "scripts/run.py") == [("../code/lib/pkg/__init__.py", 2, "contraction")]


@pytest.mark.parametrize(
    ("cells", "place"),
    [
        (["pip install numpy", "%run lib/m.py"], ("lib/m.py", 2)),
        (["cd lib", "from m import f"], ("lib/m.py", 2)),
        (["%%writefile own.py\n" + MODULE, "from own import f"], ("n.ipynb:cell 1", 3)),
    ],
)
def test_a_notebook_gets_code_as_in_ipython(project, cells, place):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": text} for text in (*cells, CALL)]})
    assert errors(project({"n.ipynb": notebook, "lib/m.py": MODULE})) == [(*place, "contraction")]


@pytest.mark.parametrize("marker", ["setup.py", "examples/__init__.py"])
def test_a_model_beats_the_source_above_the_root(project, marker):
    script = "import flax.linen, jax.numpy as np\nflax.linen.relu(np.ones(2)) @ np.ones(3)"
    files = {marker: "", "jax/__init__.py": "", "flax/__init__.py": "", "examples/run.py": script}
    assert errors(project(files) / "examples") == [("run.py", 2, "contraction")]


@pytest.mark.filterwarnings("error")
def test_an_invalid_escape_in_setup_py_changes_nothing(project):
    setup = 'setup(name="\\d", package_dir={"": "lib"})'
    files = {"setup.py": setup, "lib/m.py": MODULE, "run.py": "from m import f\n" + CALL}
    assert errors(project(files) / "run.py") == [("lib/m.py", 2, "contraction")]
