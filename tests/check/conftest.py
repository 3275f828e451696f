from typing import NamedTuple

import pytest

LAYERS = """\
import numpy as np

class Dense:
    def __init__(self, inputs, outputs):
        self.weight = np.zeros((inputs, outputs))

    def __call__(self, x):
        return x @ self.weight
"""
NETWORK = """\
import numpy as np
from layers import Dense

class Config:
    hidden = 16
    width = 12

def predict(x):
    first = Dense(16, Config.hidden)
    second = Dense(Config.width, 2)
    h = np.tanh(first(x))
    return second(h)

predict(np.ones((8, 4, 4)).reshape(8, -1))
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def network():
    """A project with one fault. The size 16 comes from three places, and only one of them is to blame."""
    return {"layers.py": LAYERS, "main.py": NETWORK}


@pytest.fixture
def write(project, tmp_path, monkeypatch):
    """`project`, in the working folder."""
    monkeypatch.chdir(tmp_path)
    return project


@pytest.fixture
def command(capsys):
    # Imported late: typeguard cannot instrument what a conftest has already imported.
    from ramekin.cli import main

    def run(*words):
        status = main(words)
        return Ran(status, *capsys.readouterr())

    return run
