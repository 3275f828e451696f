"""The weights that code creates against the tensors of a pack."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

import ramekin
from ramekin.cli import main
from ramekin.engine import Solver
from ramekin.npu.facts import CodeWeight
from ramekin.npu.inference import solve_pack
from ramekin.npu.pack import load_pack

from .builders import Tensors, stacked, write_pack


def compared(folder: Path, code: list[tuple[str, object]], tensors: Tensors) -> Solver:
    weights = [CodeWeight(path, str(shape), "model.py", line) for line, (path, shape) in enumerate(code, 1)]
    return solve_pack(load_pack(write_pack(folder, tensors)), code=weights)


def code_findings(solver: Solver) -> list[tuple[object, ...]]:
    return [row for row in solver.rows("finding", sort=True) if row[3].startswith("code-")]


def test_missing_unexpected_and_mismatched(tmp_path: Path) -> None:
    code = [("a.weight", (2, 3)), ("b.weight", (2, 3)), ("c.weight", (4,))]
    solver = compared(tmp_path, code, {"a.weight": (2, 3), "b.weight": (2, 5), "d.weight": (4,)})
    assert solver.rows("code_difference", sort=True) == [
        ("mismatched", "b.weight", "(2, 3)", "b.weight", "(2, 5)"),
        ("missing", "c.weight", "(4,)", "", ""),
        ("unexpected", "", "", "d.weight", "(4,)"),
    ]
    assert [row[:4] for row in code_findings(solver)] == [
        ("model.py", 2, "error", "code-mismatched"),
        ("model.py", 3, "error", "code-missing"),
        ("model.safetensors", 0, "error", "code-unexpected"),
    ]


def test_what_the_analysis_does_not_know_is_no_difference(tmp_path: Path) -> None:
    code = [("a", "(?, 3)"), ("b", "..."), ("c", "(None, B)"), ("d", (9, 9)), ("d", (2, 3)), ("e", "(?, 4)")]
    solver = compared(tmp_path, code, dict.fromkeys("abcde", (2, 3)))
    assert solver.rows("code_difference") == [("mismatched", "e", "(?, 4)", "e", "(2, 3)")]


def test_a_prefix_of_the_pack_is_aligned(tmp_path: Path) -> None:
    code = [("a.weight", (2,)), ("b.weight", (3,))]
    solver = compared(tmp_path, code, {"module.net.a.weight": (2,), "module.net.b.weight": (3,)})
    ((_, _, severity, _, message),) = code_findings(solver)
    assert severity == "warning"
    assert message == "only the pack has the prefix 'module.net.'; 2 names were aligned by dropping it"


def test_a_chance_suffix_is_not_taken_for_a_prefix(tmp_path: Path) -> None:
    code = [("a", (2,)), ("b", (2,)), ("extra.c", (2,))]
    solver = compared(tmp_path, code, dict.fromkeys("abc", (2,)))
    assert [row[3] for row in code_findings(solver)] == ["code-missing", "code-unexpected"]


def test_linear_layers_against_a_conv1d_checkpoint(tmp_path: Path) -> None:
    layer = {"attn.c_attn.weight": (24, 8), "attn.c_proj.weight": (8, 8)}
    layer |= {"mlp.c_fc.weight": (32, 8), "mlp.c_proj.weight": (8, 32)}
    code = stacked("transformer.h", layer, 12) | {"transformer.ln_f.weight": (8,)}
    code |= {"transformer.wte.weight": (64, 8), "lm_head.weight": (64, 8)}
    stored = {name: shape[::-1] for name, shape in layer.items()} | {"attn.bias": (1, 1, 4, 4)}
    tensors = stacked("h", stored, 12) | {"wte.weight": (57, 8), "ln_f.weight": (8,)}
    found = code_findings(compared(tmp_path, list(code.items()), tensors))
    assert Counter(row[2:4] for row in found) == {
        ("error", "code-transposed"): 36,
        ("error", "code-mismatched"): 1,
        ("warning", "code-prefix"): 1,
        ("warning", "code-missing"): 1,
        ("warning", "code-unexpected"): 12,
    }


def test_the_command_passes_the_call_on_and_points_at_the_code(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    def analyze(source: str, call: str | None, engine: str) -> SimpleNamespace:
        rows = [(source, 7, "(2, 3)", "fc.weight"), (source, 9, "(5,)", "")] if call == "Net()" else []
        return SimpleNamespace(columns=lambda _: ("file", "line", "shape", "path"), rows=lambda _: rows)

    monkeypatch.setattr(ramekin, "analyze", analyze, raising=False)
    arguments = ["pack", "check", str(write_pack(tmp_path, {"fc.weight": (3, 2)})), "--code", "net.py"]
    assert main([*arguments, "--call", "Net()"]) == 1
    assert capsys.readouterr().out.startswith("net.py:7: error: fc.weight has shape (2, 3) in the code")
    assert main(arguments) == 2
    assert "name the model with --call" in capsys.readouterr().err
