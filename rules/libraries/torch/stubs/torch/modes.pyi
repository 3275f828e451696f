"""Context managers, decorators and global state."""

import primitive
import torch

class _Mode:
    """A mode that changes no shape or dtype, so as a decorator it leaves the function alone."""

    __init__ = __enter__ = __exit__ = primitive.nothing

    def __call__(self, function):
        return function

class _NoGrad(_Mode):
    def __call__(self, function):
        return function

class _GradMode(_Mode):
    def __call__(self, function):
        return function

def no_grad(function=None):
    return _NoGrad() if function is None else function

def enable_grad(function=None):
    return _GradMode() if function is None else function

def set_grad_enabled(mode):
    return _GradMode()

def inference_mode(mode=True):
    return mode if primitive.sort(mode) == "function" else _NoGrad() if mode is True else _GradMode()

def set_default_device(device): ...
def _same_function(function=None, *rest, **options):
    return _Mode() if function is None or function is True or function is False else function

def compile(model=None, **options):
    if model is None:
        return compile
    is_module = primitive.sort(model) == "object" and isinstance(model, torch.nn.Module)
    return torch.nn._OptimizedModule(model) if is_module else model

class autocast:
    def __init__(self, device_type, dtype=None, enabled=True, cache_enabled=None):
        self._enabled = enabled if primitive.is_known(enabled) else True
        self._setting = _casting(device_type, dtype) if enabled else None

    # Libraries often disable an autocast that nothing has enabled, and that should cost no write.
    def __enter__(self):
        self._outer = primitive.state.get("torch.autocast", False)
        if self._enabled is not False or self._outer is not False:
            primitive.state["torch.autocast"] = self._setting
        return self

    def __exit__(self, *exception):
        if self._enabled is not False or self._outer is not False:
            primitive.state["torch.autocast"] = self._outer or None

    def __call__(self, function):
        def casting(*inputs, **options):
            with self:
                return function(*inputs, **options)

        return casting

def _casting(device_type, dtype):
    if device_type == "cpu":
        return primitive.frozen(("cpu", torch._dtype_of(torch.bfloat16 if dtype is None else dtype)))
    setting = primitive.frozen(("cuda", torch._dtype_of(torch.half if dtype is None else dtype)))
    # Where there is no such device, autocast does nothing.
    return setting if torch._is_priced() else primitive.either(None, setting)

def is_autocast_enabled(device_type="cuda"):
    setting = primitive.state.get("torch.autocast")
    return setting is not None and setting[0] == device_type

def get_autocast_dtype(device_type="cuda"):
    setting = primitive.state.get("torch.autocast")
    if setting is not None and setting[0] == device_type:
        return setting[1]
    return torch.bfloat16 if device_type == "cpu" else torch.float16

get_autocast_gpu_dtype = get_autocast_dtype

def set_default_dtype(d):
    primitive.state["torch.default_dtype"] = primitive.state["torch.promotion"] = torch._dtype_of(d)

def set_default_tensor_type(t):
    set_default_dtype(t)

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
