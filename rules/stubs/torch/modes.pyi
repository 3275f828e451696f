"""Context managers, decorators and global state."""

import primitive
import torch

class _Mode:
    """A mode that changes no shape or dtype, so as a decorator it leaves the function alone."""

    __init__ = __enter__ = __exit__ = primitive.nothing

    def __call__(self, function):
        return function

def no_grad(function=None):
    return _Mode() if function is None else function

def inference_mode(mode=True):
    return mode if primitive.sort(mode) == "function" else _Mode()

def compile(model=None, *rest, **options):
    return _Mode() if model is None or model is True or model is False else model

autocast = _Mode

def get_default_dtype():
    return torch.empty(()).dtype

def get_default_device():
    return torch.device(primitive.some_text)

class Generator:
    def __init__(self, device="cpu"):
        self.device = torch.device(device)

    def manual_seed(self, seed):
        return self

    set_state = manual_seed

    def seed(self):
        return primitive.some_int

    initial_seed = seed

    def get_state(self):
        return get_rng_state()

def manual_seed(seed):
    return Generator()

def get_rng_state():
    return torch.empty(primitive.dynamic, dtype=torch.uint8)

def load(*source, **options):
    return primitive.unknown("data", "the contents of a checkpoint")
