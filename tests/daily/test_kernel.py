"""`%load_ext ramekin` with NumPy. tests/frameworks/live.py has the frameworks."""

import pytest
from kernels import kernel

BEFORE = """import numpy as np, os, dataclasses, unittest.mock
width = len(os.listdir.__name__)
x = np.ones((5, width))
def project(a, times=width):
    return np.tile(a, times) @ w
class Scaler:
    def __init__(self, data):
        self.mean = data.mean(0)
    def __call__(self, a):
        return a - self.mean
@dataclasses.dataclass
class Config:
    heads: int = 2
scaler, config, w = Scaler(x), Config(), np.ones((49, 2))
batch = {"pair": [x, x.T]}
batch["self"] = batch
masked, anything, width = np.matrix(x), unittest.mock.MagicMock(), 3
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with kernel(tmp_path_factory.mktemp("k"), BEFORE) as run:
        yield run


def test_errors_come_from_the_live_variables(run):
    for cell, *words in [
        ("print('start')\nx @ x", "error[contraction]", "this cell:2:1", "np.float64[5, 7]"),
        ("project(x, 2)", "In[1]:5:12", "called from <module> at this cell:1"),
        ("%time scaler(x.T)", "error[broadcast]", "In[1]:10"),
        ("x.reshape(config.heads, -1)", "error[reshape]"),
        ("np.stack(batch['pair'])", "error[concatenation]"),
    ]:
        report, raised = run(cell)
        assert raised, cell
        assert [word for word in words if word not in report] == [], report


def test_cells_that_run_are_quiet(run):
    # The default of `times` is the `width` of then, and `*` is a matrix's product.
    for cell in (
        "project(x)",
        "masked * masked.T",
        "anything.f(x) * x",
        "!echo",
        "x = x.T",
        "x @ np.ones(5); x = x.T",
    ):
        assert run(cell) == ("", False), cell


def test_a_finding_can_be_ignored_and_the_extension_unloaded(run):
    assert run("x @ x  # ramekin: ignore") == ("", True)
    assert run("x @ (") == ("", True)
    run("%reload_ext ramekin")
    assert run("x @ x").report.count("error[") == 1
    run("%unload_ext ramekin")
    assert run("x @ x") == ("", True)
    run("%load_ext ramekin")
