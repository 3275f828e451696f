"""Compares the paths, dtypes and shapes in `weight` with those that the real libraries give."""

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
state = model.state_dict().items()
"""
JAX = """\
import equinox as eqx
import flax.linen as nn
import jax
import jax.numpy as jnp
from flax import nnx

key = jax.random.PRNGKey(0)
"""
LINEN = """
class Block(nn.Module):
    width: int

    def feed(self, x):
        return nn.Dense(self.width, use_bias=False)(nn.Dense(2 * self.width)(x))

    @nn.compact
    def __call__(self, x):
        x = x + nn.MultiHeadDotProductAttention(2)(nn.LayerNorm()(x))
        return self.feed(self.feed(x) * self.param("gain", nn.initializers.ones, (self.width,)))

class Stem(nn.Module):
    last: nn.Module

    def setup(self):
        self.steps = [nn.Conv(n, (3,)) for n in (4, 6)]
        self.table = nn.Embed(11, 3)

    def __call__(self, ids):
        x = self.table(ids)
        for step in self.steps:
            x = step(x)
        return self.last(x)

class Model(nn.Module):
    @nn.compact
    def __call__(self, ids):
        x = Stem(nn.RMSNorm(), name="stem")(ids)
        for _ in range(3):
            x = Block(6)(x)
        x = nn.Sequential([nn.DenseGeneral((2, 5)), nn.relu, nn.BatchNorm(True, use_bias=False)])(x)
        x = nn.ConvTranspose(3, (2, 2))(x)[:, :, 0]
        cell = nn.LSTMCell(4)
        _, y = cell(cell.initialize_carry(key, x[:, 0].shape), x[:, 0])
        return nn.Dense(2, name="head")(nn.GRUCell(4)(y, x[:, 1])[0])

tree = Model().init(key, jnp.zeros((2, 7), jnp.int32))["params"]
"""
NNX = """
class Model(nnx.Module):
    def __init__(self, rngs):
        self.table = nnx.Embed(11, 4, rngs=rngs)
        self.blocks = nnx.List([nnx.Linear(4, n, use_bias=n > 2, rngs=rngs) for n in (2, 3)])
        self.stem = nnx.Sequential(nnx.Conv(3, 8, (3, 3), rngs=rngs), nnx.BatchNorm(8, rngs=rngs))
        self.norm = nnx.RMSNorm(4, rngs=rngs)
        self.gain = nnx.Param(jnp.ones((1, 4)))

model = Model(nnx.Rngs(0))
"""
EQUINOX = """
class Model(eqx.Module):
    blocks: list
    parts: dict
    gain: jax.Array

    def __init__(self):
        self.blocks = [eqx.nn.MLP(3, 2, 5, 2, key=key), eqx.nn.LayerNorm(2)]
        self.parts = {"table": eqx.nn.Embedding(7, 3, key=key)}
        self.gain = jnp.ones(2)

tree = Model()
"""
LEAVES = """
leaves = jax.tree_util.tree_leaves_with_path(tree)
state = [(jax.tree_util.keystr(path, simple=True, separator="."), x) for path, x in leaves if eqx.is_array(x)]
"""
PRINT = """
import json
print(json.dumps([(path, str(x.dtype).removeprefix("torch."), str(tuple(x.shape))) for path, x in state]))
"""
PROGRAMS = {
    "PyTorch": (PROGRAM, REPORT),
    "Linen": (JAX + LINEN, LEAVES),
    "NNX": (JAX + NNX, "tree = nnx.to_pure_dict(nnx.state(model))" + LEAVES),
    "Equinox": (JAX + EQUINOX, LEAVES),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, required=True, help="a Python that has the frameworks")
    python = parser.parse_args().python
    for library, (program, report) in PROGRAMS.items():
        printed = subprocess.run(
            [python, "-P", "-c", program + report + PRINT], stdout=subprocess.PIPE, check=True
        )
        real = {tuple(row) for row in json.loads(printed.stdout)}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.py").write_text(program)
            weights = ramekin.analyze(folder, entries=["main.py"])["weight"].query("path != ''")
        inferred = set(weights[["path", "dtype", "shape"]].itertuples(index=False, name=None))
        assert inferred == real, f"missing: {sorted(real - inferred)}; spurious: {sorted(inferred - real)}"
        print(f"weights: all {len(real)} paths, dtypes and shapes agree with {library}")


if __name__ == "__main__":
    main()
