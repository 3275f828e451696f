"""`ramekin cost`, against figures that follow from the sizes. benchmarks/costs.py has PyTorch's own."""

import json

import pytest

import ramekin
from ramekin.cli import main

NET = """import torch, elsewhere
from torch import nn
from torch.utils.checkpoint import checkpoint

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 8))
        self.head = nn.Linear(8, 8, bias=False)

    def forward(self, x):
        return self.head(self.body(x))
"""
PARAMETERS = 8 * 32 + 32 + 32 * 8 + 8 + 8 * 8
WORK = 8 * 32 + 32 * 8 + 8 * 8


@pytest.fixture
def cost(tmp_path, capsys):
    def run(source, *options):
        (tmp_path / "main.py").write_text(source + "\n")
        assert main(["cost", str(tmp_path / "main.py"), "--json", *options]) == 0
        (model,) = json.loads(capsys.readouterr().out)["models"]
        return model

    return run


def test_a_training_step(cost):
    step = """
net = Net()
optimizer = torch.optim.SGD(net.parameters(), 0.1, momentum=0.9)
with torch.no_grad():
    net(torch.ones(500, 8))
for _ in range(1000):
    nn.functional.cross_entropy(net(torch.ones(100, 8)), torch.zeros(100).long()).backward()
"""
    model = cost(NET + step)
    assert model["total"] == {
        "parameters": PARAMETERS,
        "trainable": PARAMETERS,
        "forward": 2 * 100 * WORK,
        "backward": 2 * 100 * (2 * WORK - 8 * 32),
        **dict.fromkeys(("weights", "gradients", "optimizer"), 4 * PARAMETERS),
        "saved": 100 * (4 * (8 + 32 + 8 + 8) + 8),
        "working": 2 * 100 * 32 * 4,
    }
    assert (model["optimizer"], model["not_counted"]) == ("SGD", [])


def test_named_sizes_give_formulas_and_the_largest_batch(cost):
    call = "--call", "Net()(float32[B, T, 8])"
    assert cost(NET, *call)["total"]["forward"] == f"{2 * WORK}*B*T"
    assert cost(NET, *call, "--set", "B=2, T=3")["total"]["forward"] == 12 * WORK
    largest = cost(NET, *call, "--set", "T=100", "--memory", "1MiB")["largest_batch"]
    fits = [
        cost(NET, *call, "--set", f"T=100,B={b}", "--memory", "1MiB")["fits"] for b in (largest, largest + 1)
    ]
    assert fits == [True, False]


def test_shared_weights_count_once_and_a_stack_counts_each_layer(cost):
    tied = "net = Net()\nnet.body = nn.Linear(8, 8, bias=False)\n"
    tied += "net.body.weight = net.head.weight\nnet(torch.ones(8))"
    assert cost(NET + tied)["total"]["parameters"] == 64
    twice = "layer = nn.Linear(8, 8, bias=False)\nnn.Sequential(layer, layer)(torch.ones(8))"
    assert [cost(NET + twice)["total"][key] for key in ("parameters", "forward")] == [64, 256]
    stack = "nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16), {})(torch.ones(5, 2, 8))"
    one, three = (cost(NET + stack.format(layers))["total"] for layers in (1, 3))
    assert (one["parameters"], one["forward"]) == (600, 2 * 10 * (4 * 64 + 2 * 128 + 2 * 5 * 8))
    assert (three["parameters"], three["forward"]) == (1800, 3 * one["forward"])


def test_autocast_and_checkpoints_change_what_is_saved(cost):
    cast = cost(NET + "with torch.autocast('cuda', torch.bfloat16):\n    Net()(torch.ones(100, 8))")
    assert cast["total"]["saved"] == 2 * (100 * (8 + 32 + 8) + 32 * 8 + 8 * 8)
    again = cost(NET.replace("self.body(x)", "checkpoint(self.body, x)") + "Net()(torch.ones(100, 8))")[
        "total"
    ]
    assert (again["saved"], again["backward"]) == (100 * 4 * 16, 2 * 100 * (2 * WORK + 8 * 32))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("elsewhere.fused(x)", "a call that is not followed"),
        ("nn.LSTM(8, 8)(x)[0]", "what a recurrent layer saves"),
    ],
)
def test_what_is_not_counted_is_said_and_nothing_is_said_to_fit(cost, change, reason):
    model = cost(NET.replace("self.body(x)", change) + "Net()(torch.ones(3, 8))", "--memory", "1GB")
    assert reason in [one["reason"] for one in model["not_counted"]]
    assert model["fits"] is None


def test_keras(cost):
    layers = "keras.Input((8, 8, 3)), L.Conv2D(4, 3), L.Flatten(), L.Dense(2)"
    model = cost(
        f"import keras, numpy\nL = keras.layers\nkeras.Sequential([{layers}])(numpy.ones((5, 8, 8, 3)))"
    )
    total = model["total"]
    assert (total["parameters"], total["forward"]) == (27 * 4 + 4 + 144 * 2 + 2, 2 * 5 * (144 * 27 + 144 * 2))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "no model was seen to run"),
        (["--call", "Net()(float32[B, 8])", "--set", "N=2"], "the names are: B"),
    ],
)
def test_bad_requests(tmp_path, capsys, options, said):
    (tmp_path / "main.py").write_text(NET)
    assert main(["cost", str(tmp_path / "main.py"), *options]) == 2
    assert said in capsys.readouterr().err


def test_costs_as_dataframes(tmp_path):
    (tmp_path / "main.py").write_text(NET)
    table = ramekin.cost(tmp_path / "main.py", call="Net()(float32[B, 8])")["cost"]
    forward = table.query("measure == 'forward' and term == 'B'")
    assert dict(zip(forward.path, forward.times, strict=True)) == {"body.0": 512, "body.2": 512, "head": 128}


def test_a_second_try_is_not_counted(cost):
    retry = "try: elsewhere.check(); return self.head(x)\n        except TypeError: return self.head(x)"
    model = cost(NET.replace("return self.head(self.body(x))", retry) + "Net()(torch.ones(8))")
    assert model["total"]["forward"] == 2 * 64


def test_the_report_shows_where_the_memory_goes(tmp_path):
    (tmp_path / "main.py").write_text(NET + "Net()(torch.ones(100, 8))\n")
    assert main(["report", str(tmp_path), "--out", str(tmp_path / "report.html")]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert f"{PARAMETERS} parameters" in page and "saved activations" in page


FREEZE = "for p in net.parameters():\n    p.requires_grad = False\n"


@pytest.mark.parametrize(
    ("change", "trainable"),
    [
        ("net.body.requires_grad_(False)", 64),
        (FREEZE.replace("net.", "net.body."), 64),
        (FREEZE + "net.head.weight.requires_grad = True", 64),
        (FREEZE + "net.head = nn.Linear(8, 2)", 18),
        ("net.head.requires_grad_()\n" + FREEZE, 0),
        ("for name, p in net.named_parameters():\n    p.requires_grad_('bias' in name)", 40),
        ("net.head.weight = nn.Parameter(torch.ones(8, 8), requires_grad=False)", PARAMETERS - 64),
        ("net.body.requires_grad = False", PARAMETERS),
        ("if elsewhere.small():\n    net.body.requires_grad_(False)", None),
        ("net.body.requires_grad_(elsewhere.flag())", None),
        (FREEZE + "elsewhere.pick().requires_grad = True", None),
    ],
)
def test_frozen_parameters_get_no_gradient_and_no_state(cost, change, trainable):
    total = cost(f"{NET}net = Net()\n{change}\nnet(torch.ones(10, 8))")["total"]
    assert total.get("trainable") == trainable
    assert (
        total["gradients"] == 4 * (PARAMETERS if trainable is None else trainable) == total["optimizer"] / 2
    )


def test_nothing_goes_back_through_a_frozen_start(cost):
    total = cost(NET + "net = Net()\nnet.body.requires_grad_(False)\nnet(torch.ones(10, 8))")["total"]
    assert (total["backward"], total["saved"]) == (2 * 10 * 64, 10 * 8 * 4)


@pytest.mark.parametrize(
    ("layer", "weights"),
    [
        ("nn.GRU(8, 4)", 12 * (8 + 4)),
        ("nn.LSTM(8, 4, 2, bidirectional=True)", 2 * 16 * (8 + 4) * 2),
        ("nn.LSTM(8, 4, proj_size=2)", 16 * (8 + 2) + 2 * 4),
        ("nn.LSTMCell(8, 4)", 16 * (8 + 4)),
    ],
)
def test_recurrent_layers(cost, layer, weights):
    assert cost(f"{NET}{layer}(torch.ones(15, 8))")["total"]["forward"] == 2 * 15 * weights


LINEN = """import jax, jax.numpy as jnp, flax.linen as nn
class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dense(2)(nn.LayerNorm()(nn.Dense(8)(x)))
net = Net()
variables = net.init(jax.random.key(0), jnp.ones((1, 4)))
"""


def test_linen_counts_each_parameter_once_under_its_path(cost):
    model = cost(LINEN + "net.apply(variables, jnp.ones((10, 4)))")
    counted = {layer["path"]: layer["parameters"] for layer in model["layers"]}
    assert counted == {"": 74, "Dense_0": 18, "Dense_1": 40, "LayerNorm_0": 16}
    assert (model["total"]["forward"], model["not_counted"]) == (2 * 10 * (32 + 16), [])


def test_a_mapped_model_is_priced_for_one_sample_and_says_so(cost):
    net = "eqx.nn.MLP(4, 2, 8, 1, key=jax.random.key(0))"
    model = cost(f"import jax, equinox as eqx\njax.vmap({net})(jax.numpy.ones((10, 4)))")
    assert (model["total"]["parameters"], model["total"]["forward"]) == (58, 2 * (32 + 16))
    assert [one["reason"] for one in model["not_counted"]] == [
        "the further samples or steps of a mapped function"
    ]


def test_only_next_neighbours_share_a_row_and_figures_round_up(project, capsys):
    layers = "L(8, 8), nn.ReLU(), L(8, 8), L(8, 8), L(8, 8)"
    step = f"L = nn.Linear\nwith torch.no_grad():\n    nn.Sequential({layers})(torch.ones(1953, 8))"
    assert main(["cost", str(project({"main.py": NET + step}))]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[3:6]]
    assert rows == ["Sequential 288 1 M", "0: Linear 72 250 k", "2-4, each: Linear 72 250 k"]


def test_an_empty_batch_scales_to_no_other(cost):
    assert cost(NET, "--call", "Net()(float32[0, 8])", "--memory", "1GB")["largest_batch"] is None


def test_sizes_that_divide_by_zero_are_refused(project, capsys):
    root = project({"main.py": NET.replace("self.body(x)", "torch.ones(100 // (x.shape[0] // 16), 8)")})
    assert main(["cost", str(root / "main.py"), "--call", "Net()(float32[T])", "--set", "T=2"]) == 2
    assert "divides by zero" in capsys.readouterr().err
