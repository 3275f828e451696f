"""PyTorch's own layers, parameters and loaders, written as the calls that make their like."""

import inspect
import sys
from typing import Any, Protocol

MODULE = "torch.nn.modules.module.Module"
# A class of the user's can be rebuilt from its attributes if it inherits from nothing but these.
PLAIN_BASES = {"builtins.object", "typing.Generic", "abc.ABC", "torch.utils.data.dataset.Dataset", MODULE}


class Writer(Protocol):
    def write(self, line: str) -> None: ...
    def expression(self, value: object, label: str) -> str: ...


def make(writer: Writer, name: str, value: Any) -> bool:
    call = _call(writer, name, value)
    if call:
        writer.write(f"import torch; {name} = {call}")
        if is_module(value) and not value.training and not list(value.children()):
            writer.write(f"{name}.eval()")
    return bool(call)


def is_module(value: object) -> bool:
    return "torch" in sys.modules and issubclass(type(value), sys.modules["torch"].nn.Module)


def is_dense(tensor: Any) -> bool:
    return tensor.layout == sys.modules["torch"].strided and not tensor.is_nested


def has_hooks(value: Any) -> bool:
    """They may change what it takes or gives."""
    return is_module(value) and bool(value._forward_hooks or value._forward_pre_hooks)


def begin_module(writer: Writer, name: str, module: Any) -> dict[str, object]:
    """Returns the attributes that are left to set."""
    writer.write(f"import torch; torch.nn.Module.__init__({name})")
    blank = vars(sys.modules["torch"].nn.Module()).keys() - {"training"}
    plain = {key: item for key, item in vars(module).items() if key not in blank}
    return {**plain, **module._parameters, **module._buffers, **module._modules}


def _call(writer: Writer, name: str, value: Any) -> str:
    torch, kind = sys.modules["torch"], type(value)
    nn, data = torch.nn, torch.utils.data

    def listed(items: Any) -> str:
        return ", ".join(writer.expression(item, f"{name}_{index}") for index, item in enumerate(items))

    if kind is torch.dtype:
        return str(value)
    if kind is nn.Parameter:
        return f"torch.nn.Parameter({writer.expression(value.data, f'{name}_data')}, {value.requires_grad})"
    if kind is data.TensorDataset:
        return f"torch.utils.data.TensorDataset({listed(value.tensors)})"
    if kind is data.DataLoader and _batches_plainly(value):
        dataset = writer.expression(value.dataset, f"{name}_dataset")
        return f"torch.utils.data.DataLoader({dataset}, {value.batch_size}, drop_last={value.drop_last})"
    if getattr(nn, kind.__name__, None) is not kind or not is_module(value) or has_hooks(value):
        return ""
    if kind in (nn.Sequential, nn.ModuleList) and all(map(str.isdecimal, value._modules)):
        return f"torch.nn.{kind.__name__}({'*' * (kind is nn.Sequential)}[{listed(value)}])"
    if kind is nn.ModuleDict:
        return f"torch.nn.ModuleDict({writer.expression(dict(value), f'{name}_layers')})"
    return _layer(value)


def _batches_plainly(loader: Any) -> bool:
    data = sys.modules["torch"].utils.data
    takes_all = type(loader.sampler) in (data.SequentialSampler, data.RandomSampler)
    is_resized = getattr(loader.sampler, "_num_samples", None) is not None
    return (
        takes_all and not is_resized and loader.collate_fn is data.default_collate and bool(loader.batch_size)
    )


def _layer(layer: Any) -> str:
    """A layer keeps its arguments as attributes. A twin without storage shows whether they tell all."""
    torch, kind = sys.modules["torch"], type(layer)
    signatures = (dict(inspect.signature(base).parameters) for base in kind.__mro__)
    parameters = next((own for own in signatures if "args" not in own), {})
    arguments = {
        key: item is not None if key == "bias" and not isinstance(item, bool) else item
        for key, parameter in parameters.items()
        if key != "mode" or not isinstance(layer, torch.nn.RNNBase)
        if (item := getattr(layer, key, parameter.default)) is not parameter.empty
    }
    arguments = {
        key: item
        for key, item in arguments.items()
        if isinstance(item, (int, float, str, tuple, type(None))) and item != parameters[key].default
    }
    dtypes = {weight.dtype for weight in layer.parameters()}
    try:
        with torch.device("meta"):
            is_like = _outline(kind(**arguments)) == _outline(layer)
    except (TypeError, ValueError, RuntimeError, AssertionError):
        return ""
    if not is_like or len(dtypes) > 1:
        return ""
    cast = "".join(f".to({dtype})" for dtype in dtypes - {torch.get_default_dtype()})
    return (
        f"torch.nn.{kind.__name__}({', '.join(f'{key}={item!r}' for key, item in arguments.items())}){cast}"
    )


def _outline(layer: Any) -> tuple[str, list[tuple[str, Any]]]:
    return repr(layer), [(key, tensor.shape) for key, tensor in layer.state_dict().items()]
