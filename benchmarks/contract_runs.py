"""The half of contracts.py that runs in the frameworks' environment. It reads claims and prints verdicts."""

import bdb
import contextlib
import importlib
import inspect
import json
import random
import re
import sys
import types
import warnings

import torch

NAME = re.compile(r"(?<![\w.])(?!(?:int|in|None)\b)[A-Za-z_][\w.]*(?:\[\d+\])?")
PRODUCT = re.compile(r"prod\(\*(\w+)\)")
SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
TRIES = 3_000


class LeftOutError(Exception):
    """No call can be drawn, for this reason."""


def value(text, sizes):
    return eval(NAME.sub(lambda name: str(sizes[name[0]]), text), {"__builtins__": {}, "int": int})


def axes(shape):
    return ["..."] if shape == "..." else [axis for axis in shape[1:-1].rstrip(",").split(", ") if axis]


def draw_sizes(claim, chance):
    shapes = [axis for members in claim["values"].values() for _, shape in members for axis in axes(shape)]
    names = sorted({name for text in (*shapes, *claim["conditions"]) for name in NAME.findall(text)})
    numbers = [
        int(n) for text in claim["conditions"] for n in re.findall(r"(?<![\w.])\d+", text) if int(n) > 1
    ]
    for _ in range(TRIES):
        sizes = {name: chance.choice([*SIZES[1:], *numbers]) for name in names}
        with contextlib.suppress(ZeroDivisionError):
            for left, _, right in (condition.partition(" == ") for condition in claim["conditions"]):
                if left in sizes and right:
                    sizes[left] = value(right, sizes)
            texts = (
                *sizes,
                *(axis for axis in shapes if axis not in ("...", "?", "None")),
                *claim["conditions"],
            )
            if all(value(text, sizes) > 0 for text in texts):
                return sizes
    raise LeftOutError("no sizes were found that meet the requirements")


def build(cls, sizes, chance):
    arguments = {}
    for name, parameter in list(inspect.signature(cls.__init__).parameters.items())[1:]:
        if parameter.default is not parameter.empty or parameter.kind.name.startswith("VAR"):
            continue
        fields = {key.removeprefix(f"{name}."): n for key, n in sizes.items() if key.startswith(f"{name}.")}
        items = [sizes[key] for index in range(8) if (key := f"{name}[{index}]") in sizes]
        if name in sizes or fields or items:
            arguments[name] = sizes.get(name) or (types.SimpleNamespace(**fields) if fields else tuple(items))
        else:
            arguments[name] = chance.choice((2, 4, 32))
    try:
        return cls(**arguments).eval()
    except Exception as error:
        raise LeftOutError(f"the constructor raises {error!r}") from None


def tensor(name, dtype, shape, sizes, chance):
    if not shape:
        raise LeftOutError("an input is not known to be a tensor")
    row = [chance.choice((2, 3)) for _ in range(chance.choice((0, 1, 2)))]
    if product := sizes.get(f"{name}__product"):
        row = [product] if product % 2 else [2, product // 2]
    if "?" in axes(shape) or "None" in axes(shape):
        raise LeftOutError("a size of an input is not known")
    drawn = [size for axis in axes(shape) for size in (row if axis == "..." else [value(axis, sizes)])]
    return torch.zeros(drawn, dtype=torch.float32 if dtype == "?" else getattr(torch, dtype))


def fits(member, real, sizes):
    dtype, shape = member
    if not shape:
        return dtype == "?" or not torch.is_tensor(real)
    if not torch.is_tensor(real) or dtype not in ("?", str(real.dtype).removeprefix("torch.")):
        return False
    claimed = axes(shape)
    if "..." in claimed:
        at = claimed.index("...")
        claimed[at : at + 1] = ["?"] * (real.dim() - len(claimed) + 1)
    pairs = zip(claimed, real.shape, strict=False)
    return len(claimed) == real.dim() and all(
        axis in ("?", "None") or value(axis, sizes) == n for axis, n in pairs
    )


def holds(values, result, sizes):
    if any(fits(member, result, sizes) for member in values.get("return", ())):
        return True
    return isinstance(result, tuple) and all(
        any(fits(member, item, sizes) for member in values.get(f"return[{index}]", ()))
        for index, item in enumerate(result)
    )


def judge(claim, chance):
    """What is wrong with the claim on one draw, if anything."""
    try:
        cls = getattr(importlib.import_module(claim["module"]), claim["cls"])
    except (ImportError, AttributeError) as error:
        raise LeftOutError(repr(error)) from None
    inputs = {name: members[0] for name, members in claim["values"].items() if not name.startswith("return")}
    if not issubclass(cls, torch.nn.Module) or len(inputs) == len(claim["values"]):
        raise LeftOutError("it is no module, or nothing is claimed of its result")
    sizes = draw_sizes(claim, chance)
    module = build(cls, sizes, chance)
    arguments = {name: tensor(name, *member, sizes, chance) for name, member in inputs.items()}
    try:
        inspect.signature(module.forward).bind(**arguments)
    except TypeError as error:
        raise LeftOutError(str(error)) from None
    given = f"{sizes} {[tuple(x.shape) for x in arguments.values()]}"
    try:
        with torch.no_grad():
            result = module.forward(**arguments)
    except (TypeError, AttributeError, NotImplementedError) as error:
        raise LeftOutError(f"it needs real numbers, or other inputs than sizes: {error!r}") from None
    except Exception as error:
        if isinstance(error, bdb.BdbQuit) or "device meta" in str(error):
            raise LeftOutError(f"it stops in a debugger, or names a device: {error!r}") from None
        return f"{given} raises {error!r}"[:400]
    shapes = [
        getattr(item, "shape", type(item)) for item in (result if isinstance(result, tuple) else [result])
    ]
    return None if holds(claim["values"], result, sizes) else f"{given} gives {shapes}"


def verdict(claim, draws):
    chance = random.Random(claim["cls"])
    try:
        fault = next(filter(None, (judge(claim, chance) for _ in range(draws))), None)
    except LeftOutError as reason:
        return "left out", claim["text"], str(reason)
    return "disagree" if fault else "agree", claim["text"], fault


def import_torchvision() -> None:
    try:
        importlib.import_module("torchvision")
    except RuntimeError:
        # It registers shapes for its compiled operators even where those could not be loaded.
        for operator in ("nms", "qnms"):
            torch.library.define(
                f"torchvision::{operator}", "(Tensor boxes, Tensor scores, float limit) -> Tensor"
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    import_torchvision()
    folder, draws, claims = json.loads(PRODUCT.sub(r"\1__product", sys.stdin.read()))
    sys.path.insert(0, folder)
    torch.set_default_device("meta")
    print(json.dumps([verdict(claim, draws) for claim in claims]))
