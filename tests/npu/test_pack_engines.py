"""The pack rules mean the same to real Soufflé, and in any order."""

import shutil
from pathlib import Path

import pytest

from ramekin import read_pack
from ramekin.npu.facts import pack_facts
from ramekin.npu.pack import load_pack

from .builders import CONFIG, LAYER, llama, solved, write_pack


@pytest.fixture
def faulty_pack(tmp_path: Path) -> Path:
    layer = LAYER | {
        "attn.c_attn.weight": (64, 128),
        "mlp.experts.1.w1.qweight": ("I32", (8, 9)),
        "odd": (1,),
    }
    return write_pack(tmp_path, llama(layer), CONFIG | {"rope_theta": 0.5}, CONFIG | {"vocab_size": 9})


@pytest.mark.skipif(not shutil.which("souffle"), reason="Soufflé is not installed")
def test_souffle_gives_the_same_relations(faulty_pack: Path) -> None:
    assert read_pack(faulty_pack, engine="souffle") == solved(faulty_pack)


def test_the_order_of_rules_and_facts_does_not_matter(faulty_pack: Path) -> None:
    expected = solved(faulty_pack)
    solver = expected.solver.program.solver(shuffle=3)
    for relation, rows in reversed(pack_facts(load_pack(faulty_pack)).items()):
        solver.add(relation, reversed(rows))
    solver.run()
    assert expected.rows("shape_mismatch")
    assert {name: solver.rows(name, sort=True) for name in expected} == {
        name: expected.rows(name) for name in expected
    }
