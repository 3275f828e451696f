"""Contracts and options, as the commands show them."""

import pytest

import ramekin
from ramekin.editor.snapshot import Subject, snapshot

MODEL = """\
from torch import nn

class Head(nn.Module):
    def __init__(self, config, squashed=False):
        super().__init__()
        self.layer, self.squashed = nn.Linear(config.dim, 2 * config.dim), squashed

    def forward(self, x):
        B, T, _ = x.shape
        assert T <= 128
        return self.layer(self.layer(x)) if self.squashed else self.layer(x)
"""
SIGNATURE = "Head.forward(x: float32[B, T, config.dim]) -> float32[B, T, 2*config.dim]"


def test_the_relations_have_the_values_and_the_conditions(project):
    result = ramekin.analyze(project({"model.py": MODEL}))
    assert [row[3:] for row in result.rows("contract") if not row[2]] == [
        (1, "x", "float32", "(B, T, config.dim)"),
        (2, "return", "float32", "(B, T, 2*config.dim)"),
    ]
    assert ("model.py", "Head.forward", "", "T <= 128", "model.py", 10) in result.rows("requirement")


def test_an_error_names_the_option_that_leads_to_it(write, command):
    write({"model.py": MODEL})
    assert "axis 1 of the second is config.dim (with `squashed=True`)" in command("check", ".").out


def test_the_annotation_binds_names_before_it_uses_them(write, command):
    write({"model.py": MODEL})
    taken, given = (f'Float32[torch.Tensor, "B T {size}"]' for size in ("config_dim", "2*config_dim"))
    assert f"def forward(self, x: {taken}) -> {given}: ..." in command("signatures", ".").out


def test_the_report_and_the_editor_show_it(project, command):
    root = project({"model.py": MODEL})
    command("report", str(root), "--out", str(root / "report.html"))
    assert SIGNATURE.replace(">", "&gt;") in (root / "report.html").read_text(encoding="utf-8")
    shown = snapshot(Subject(root, root / "model.py", {})).contracts
    assert f"{SIGNATURE}\n  requires T <= 128" in shown["model.py", 8]


def test_named_shapes_take_the_place_of_a_script_that_knows_nothing(project):
    script = "import outside\nfrom model import Head\n\nHead(outside.config())(outside.data())\n"
    result = ramekin.analyze(project({"model.py": MODEL, "train.py": script}))
    assert {row[-1] for row in result.rows("tensor_param")} == {"(B, T, config.dim)"}


@pytest.mark.parametrize(
    ("result", "condition"),
    [
        ("x.split([C // 2, C // 2], 1)", "C%2 == 0"),
        ("F.conv2d(x, torch.ones(C // 16, C, 1, 1))", "C >= 16"),
        ("torch.ones(B + C + 1, C + H + 1, H + W + 1, W + B + 1).view(B, C, H, W)", "?"),
    ],
)
def test_a_contract_leaves_out_no_condition(project, result, condition):
    head = "import torch\nimport torch.nn.functional as F\n\ndef f(x):\n    B, C, H, W = x.shape\n"
    rows = ramekin.analyze(project({"model.py": f"{head}    return {result}\n"})).rows("requirement")
    assert condition in {row[3] for row in rows}
