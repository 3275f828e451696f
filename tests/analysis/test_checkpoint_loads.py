"""Loads in the code, against the files that real libraries saved from a network of 4 to 8 to 10."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import ramekin

FILES = Path(__file__).parents[1] / "npu" / "files"
TORCH = """import torch, elsewhere
from torch import nn
class Net(nn.Module):
    def __init__(self, n):
        super().__init__()
        self.fc1, self.fc2 = nn.Linear(4, 8), nn.Linear(8, n)
"""
KERAS = """import keras
def net(n):
    return keras.Sequential([keras.Input((4,)), keras.layers.Dense(8), keras.layers.Dense(n)])
"""
MISFIT = "in fc2.weight, the model has 5 where the checkpoint has 10"


def analysed(folder, source):
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    (folder / "main.py").write_text(source + "\n")
    return ramekin.analyze(folder, ["main.py"])


def assert_says(result, said):
    errors = [
        (code, message) for *_, severity, code, message in result.rows("finding") if severity == "error"
    ]
    assert [(code, said in message) for code, message in errors] == (
        [("checkpoint", True)] if said else []
    ), errors


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("Net(10).load_state_dict(torch.load('net.pt'))", ""),
        ("Net(5).load_state_dict(torch.load('legacy.pth'), strict=False)", MISFIT),
        ("Net(5).load_state_dict(torch.load('nested.ckpt')['model'])", MISFIT),
        ("c = torch.load('nested.ckpt'); Net(c['args'].classes).load_state_dict(c['model'])", ""),
        ("Net(10).load_state_dict(torch.load('nested.ckpt'))", "no place for model and 4 more"),
        ("Net(10).load_state_dict(torch.load('nested.ckpt'), strict=False)", ""),
        (
            "nn.DataParallel(Net(10)).load_state_dict(torch.load('net.pt'))",
            "lacks module.fc1.weight and 3 more",
        ),
        (
            "s = nn.DataParallel(Net(10)).state_dict()\n"
            "Net(5).load_state_dict({k.removeprefix('module.'): v for k, v in s.items()})",
            MISFIT,
        ),
        (
            "s = {k: v for k, v in torch.load('net.pt').items() if not k.startswith('fc2')}\n"
            "Net(5).load_state_dict(s, strict=False)",
            "",
        ),
        (
            "s = torch.load('net.pt'); del s['fc2.weight']; s.pop('fc2.bias')\n"
            "Net(5).load_state_dict(s, False)",
            "",
        ),
        (
            "m = Net(5); own = m.state_dict()\n"
            "s = torch.load('net.pt')\n"
            "own.update({k: v for k, v in s.items() if k in own and v.shape == own[k].shape})\n"
            "m.load_state_dict(own)",
            "",
        ),
        ("torch.save(Net(5).state_dict(), 'net.pt'); Net(5).load_state_dict(torch.load('net.pt'))", ""),
        (
            "torch.save({'m': Net(10).state_dict()}, 'x'); Net(5).load_state_dict(torch.load('x')['m'])",
            MISFIT,
        ),
        ("torch.save(Net(5).state_dict(), input()); Net(5).load_state_dict(torch.load('net.pt'))", ""),
        ("m = Net(10); m.fc2 = elsewhere.Layer(); m.load_state_dict(torch.load('net.pt'))", ""),
        ("m = Net(5); elsewhere.resize(m); m.load_state_dict(torch.load('net.pt'))", ""),
        ("s = torch.load('net.pt'); elsewhere.resize(s); Net(5).load_state_dict(s)", ""),
        ("Net(int(input())).load_state_dict(torch.load('net.pt'))", ""),
        ("try: Net(5).load_state_dict(torch.load('net.pt'))\nexcept RuntimeError: pass", ""),
    ],
)
def test_load_state_dict(tmp_path, source, said):
    assert_says(analysed(tmp_path, TORCH + source), said)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("net(10).load_weights('net.weights.h5')", ""),
        (
            "net(5).load_weights('net.weights.h5')",
            "(8, 5), and the checkpoint has none; one that it has is (8, 10)",
        ),
        ("net(5).load_weights('net.keras', skip_mismatch=True)", ""),
        ("net(5).save('net.keras'); net(5).load_weights('net.keras')", ""),
        ("net(3).save_weights('x.weights.h5'); net(5).load_weights('x.weights.h5')", "(8, 3)"),
        ("keras.callbacks.ModelCheckpoint('net.keras'); net(5).load_weights('net.keras')", ""),
    ],
)
def test_load_weights(tmp_path, source, said):
    assert_says(analysed(tmp_path, KERAS + source), said)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("num_labels=3", ""),
        ("num_labels=5", "in classifier.weight, the model has 5 where the checkpoint has 3"),
        ("num_labels=5, ignore_mismatched_sizes=True", ""),
    ],
)
def test_from_pretrained_on_a_folder(tmp_path, options, said):
    (tmp_path / "tuned").mkdir()
    (tmp_path / "tuned" / "config.json").write_text(json.dumps({"model_type": "bert", "hidden_size": 24}))
    save_file({"classifier.weight": np.zeros((3, 24), "float32")}, tmp_path / "tuned" / "model.safetensors")
    source = (
        f"import transformers as t\nt.AutoModelForSequenceClassification.from_pretrained('tuned', {options})"
    )
    assert_says(analysed(tmp_path, source), said)


def test_a_checkpoint_gives_shapes_and_an_absent_one_is_a_gap(tmp_path):
    result = analysed(
        tmp_path, "import torch\nw = torch.load('net.pt')['fc2.weight'].T\ntorch.load('no.pt')['w'].T"
    )
    assert [row[-3:] for row in result.rows("tensor_var")] == [("w", "float32", "(8, 10)")]
    assert any("no.pt" in detail for *_, detail in result.rows("gap"))
