"""Runs cells in a real kernel that holds the frameworks' objects. Those that fail must be foretold."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from kernels import kernel

OBJECTS = """import torch, jax.numpy as jnp, tensorflow as tf
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
class Net(nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, 4, 3, bias=False), nn.BatchNorm2d(4), nn.MaxPool2d(2))
        self.heads = nn.ModuleList([nn.Linear(36, classes)])
        self.scale = nn.Parameter(torch.ones(classes))
    def forward(self, x):
        return self.heads[0](self.features(x).flatten(1)) * self.scale
net, images = Net(10), torch.rand(6, 3, 8, 8)
loader = DataLoader(TensorDataset(images, torch.zeros(6)), batch_size=4, shuffle=True)
lstm, norm, double = nn.LSTM(8, 5, batch_first=True), nn.BatchNorm1d(3).eval(), nn.Linear(8, 2).double()
lazy, hooked, patched = nn.LazyLinear(2), nn.Linear(3, 2), nn.Linear(3, 2)
frozen = Net(2).requires_grad_(False)
hooked.register_forward_pre_hook(lambda _, given: given[0][..., :3])
patched.weight = nn.Parameter(torch.ones(2, 8))
array, eager = jnp.ones((2, 3)), tf.ones((2, 3))
"""
RUNNING = [
    "net(images)",
    "for x, y in loader: nn.functional.cross_entropy(net(x), y.long())",
    "lstm(images[0])[0] @ torch.ones(5)",
    "norm(torch.ones(1, 3))",
    "double(images.double())",
    "lazy(images), hooked(images), patched(images)",
    "frozen(images).numpy()",
    "array @ array.T",
    "eager + eager",
    "net.heads[0] = nn.Linear(16, 10); images = images[..., :6, :6]",
    "net(images)",
]
FAILING = [
    "net(torch.ones(2, 3, 8, 8))",
    "net(images[:, :1])",
    "for x, y in loader: nn.functional.cross_entropy(frozen(x), y)",
    "lstm(images[0])",
    "double(torch.ones(8))",
    "array @ array",
    "eager @ eager",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True, help="one that has the frameworks")
    asking = [parser.parse_args().python, "-c", "import site; print(site.getsitepackages())"]
    packages = subprocess.run(asking, capture_output=True, text=True, check=True).stdout
    with (
        tempfile.TemporaryDirectory() as folder,
        kernel(Path(folder), f"import sys; sys.path += {packages}", OBJECTS) as run,
    ):
        outcomes = {(number, cell): run(cell) for number, cell in enumerate([*RUNNING, *FAILING])}
    wrong = [
        f"{cell}\n{outcome}"
        for (number, cell), outcome in outcomes.items()
        if not (
            bool(outcome.report) == ("error[" in outcome.report) == outcome.raised == (number >= len(RUNNING))
        )
    ]
    print(*wrong, f"{len(outcomes) - len(wrong)} of {len(outcomes)} cells are judged as they run.", sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
