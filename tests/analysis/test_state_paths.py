"""The `path` of a weight is its key in PyTorch's `state_dict`."""

import ramekin

SOURCE = """
import torch
from torch import nn

class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.mlp = nn.Sequential(nn.ReLU(), nn.Linear(4, 8, bias=False))
        self.register_buffer("cache", torch.ones(2), persistent=False)

class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.trunk = nn.ModuleDict({"table": nn.Embedding(9, 4), "h": nn.ModuleList([Block(), Block()])})
        self.head = nn.Linear(4, 9, bias=False)
        self.head.weight = self.trunk.table.weight
        self.extra = nn.Linear(4, 1, bias=False)

model = Model()
model.extra = nn.Linear(4, 2, bias=False)
model.half()
"""


def test_paths_follow_the_final_tree(tmp_path):
    (tmp_path / "main.py").write_text(SOURCE)
    weights = ramekin.analyze(tmp_path, entries=["main.py"])["weight"]
    assert set(weights[["path", "owner", "line", "dtype", "shape"]].itertuples(index=False, name=None)) == {
        ("trunk.table.weight", "Model", 14, "float16", "(9, 4)"),
        ("trunk.h.0.mlp.1.weight", "Block", 8, "float16", "(8, 4)"),
        ("trunk.h.1.mlp.1.weight", "Block", 8, "float16", "(8, 4)"),
        ("head.weight", "Model", 16, "float16", "(9, 4)"),
        ("extra.weight", "Model", 20, "float16", "(2, 4)"),
        ("", "Linear", 17, "float32", "(1, 4)"),
    }
