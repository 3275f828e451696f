"""Compares the paths, dtypes and shapes in `weight` with the `state_dict` of the real PyTorch."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import ramekin

PROGRAM = """\
import copy
from collections import OrderedDict

import torch
from torch import nn

class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.norm = nn.LayerNorm(width, bias=False)
        self.attn = nn.MultiheadAttention(width, 2, kdim=3)
        self.mlp = nn.Sequential(OrderedDict(up=nn.Linear(width, 4 * width), act=nn.PReLU()))
        self.register_buffer("mask", torch.ones(5, 5).bool())
        self.register_buffer("cache", torch.ones(7), persistent=False)
        self.plain = torch.ones(2)

class Model(nn.Module):
    def __init__(self):
        super().__init__()
        blocks = nn.ModuleList(Block(4 + 2 * n) for n in range(4))
        self.transformer = nn.ModuleDict(dict(wte=nn.Embedding(11, 4), h=blocks))
        self.head = nn.Linear(4, 11, bias=False)
        self.transformer.wte.weight = self.head.weight
        self.stem = nn.Sequential(nn.Conv2d(4, 6, (3, 1), groups=2), nn.ReLU(), nn.BatchNorm2d(6))
        self.stem.add_module("up", nn.ConvTranspose2d(6, 2, 2))
        self.reader = nn.LSTM(4, 6, 2, bidirectional=True, proj_size=3)
        self.decoder = nn.TransformerDecoder(nn.TransformerDecoderLayer(4, 2, 8), 2)
        self.scales = nn.ParameterList([torch.ones(n) for n in (1, 2)])
        self.twin = copy.deepcopy(blocks[1]).double()
        self.lazy = nn.LazyLinear(3)
        self.register_parameter("unused", None)

model = nn.DataParallel(Model())
model.module.lazy(torch.ones(9))
model.module.stem[0] = nn.Conv2d(1, 6, 5)
model.module.reader.half()
"""
REPORT = """
import json
state = model.state_dict().items()
print(json.dumps([(path, str(x.dtype).removeprefix("torch."), str(tuple(x.shape))) for path, x in state]))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, required=True, help="a Python that has PyTorch")
    command = [parser.parse_args().python, "-P", "-c", PROGRAM + REPORT]
    real = {
        tuple(row) for row in json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(PROGRAM)
        weights = ramekin.analyze(folder, entries=["main.py"])["weight"].query("path != ''")
    inferred = set(weights[["path", "dtype", "shape"]].itertuples(index=False, name=None))
    assert inferred == real, f"missing: {sorted(real - inferred)}; spurious: {sorted(inferred - real)}"
    print(f"weights: all {len(real)} paths, dtypes and shapes agree with PyTorch's state_dict")


if __name__ == "__main__":
    main()
