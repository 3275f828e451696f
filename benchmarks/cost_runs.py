"""Measure a training step for costs.py, which sends one model on each line. This runs the models' code."""

import contextlib
import importlib
import json
import sys
import warnings
from typing import Any

import torch
from contract_runs import import_torchvision
from torch.distributed._tools.mem_tracker import MemTracker
from torch.utils import flop_counter

aten = torch.ops.aten


def convolution_backward(out: Any, x: Any, weight: Any, *rest: Any, **options: Any) -> int:
    *_, transposed, _, _, wanted = rest
    return flop_counter.conv_flop_count(x, weight, out, transposed) * sum(wanted[:2])


# PyTorch's counter has no formulas for the CPU's attention, and ignores `groups` in the gradient of a filter.
FORMULAS = {
    aten.convolution_backward: convolution_backward,
    aten._scaled_dot_product_flash_attention_for_cpu: lambda q, k, v, *_, **__: flop_counter.sdpa_flop_count(
        q, k, v
    ),
    aten._scaled_dot_product_flash_attention_for_cpu_backward: lambda out, q, k, v, *_, **__: (
        flop_counter.sdpa_backward_flop_count(out, q, k, v)
    ),
}


class Stated:
    def __init__(self, dtype: torch.dtype) -> None:
        self.dtype = dtype

    def __getitem__(self, shape: tuple[int, ...]) -> torch.Tensor:
        return torch.ones(shape, dtype=self.dtype)


def dropout_as_on_cuda(
    x: torch.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> torch.Tensor:
    """It keeps a mask of booleans, where the CPU keeps one of floats."""
    return torch.native_dropout(x, p, True)[0] if training and p else x


def loss_of(output: Any) -> torch.Tensor:
    if isinstance(output, torch.Tensor):
        return output.sum()
    parts = output.values() if isinstance(output, dict) else output
    return [part for part in parts if isinstance(part, torch.Tensor)][-1].sum()


def measured(model: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> dict[str, int]:
    own = {tensor.untyped_storage().data_ptr() for tensor in (*model.parameters(), *model.buffers())}
    saved = {}

    def note(tensor: torch.Tensor) -> torch.Tensor:
        saved[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
        return tensor

    forward, backward = (
        flop_counter.FlopCounterMode(display=False, custom_mapping=FORMULAS) for _ in range(2)
    )
    with forward, torch.autograd.graph.saved_tensors_hooks(note, lambda tensor: tensor):
        loss = loss_of(model(*inputs))
    with backward:
        loss.backward()
    optimizer = torch.optim.AdamW(model.parameters(), foreach=True)  # as it is by default on CUDA
    optimizer.step()
    tracker = MemTracker()
    tracker.track_external(model, optimizer, *inputs)
    with tracker:
        loss_of(model(*inputs)).backward()
        optimizer.step()
    return {
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
        "forward": forward.get_total_flops(),
        "backward": backward.get_total_flops(),
        "saved": sum(size for address, size in saved.items() if address not in own),
        "peak": tracker.get_tracker_snapshot("peak")[torch.device("cpu")]["Total"],
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.nn.functional.dropout = dropout_as_on_cuda
    import_torchvision()
    for line in sys.stdin:
        root, file, model, inputs = json.loads(line)
        sys.path.insert(0, root)
        with contextlib.redirect_stdout(sys.stderr):
            module = importlib.import_module(file.removesuffix(".py").replace("/", "."))
            names = {**vars(module), "float32": Stated(torch.float32), "int64": Stated(torch.int64)}
            figures = measured(eval(model, names).train(), eval(f"({inputs},)", names))
        sys.path.remove(root)
        print(json.dumps(figures), flush=True)
