"""Context managers that are also decorators."""

import primitive

class _Mode:
    """A mode that changes no shape or dtype, so as a decorator it leaves the function alone."""

    __init__ = __enter__ = __exit__ = primitive.nothing

    def __call__(self, function):
        return function

def no_grad(function=None):
    return _Mode() if function is None else function

def inference_mode(mode=True):
    return mode if primitive.sort(mode) == "function" else _Mode()

enable_grad = no_grad
set_grad_enabled = _Mode
autocast = _Mode
