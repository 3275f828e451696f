"""Children, parameters and buffers are plain fields, which rules/python/trees/ finds."""

import primitive
import torch

class Parameter(torch.Tensor):
    requires_grad = property(primitive.is_trainable)

    def __make__(data=None, requires_grad=True):
        return torch.nn._weight(0) if data is None else torch.nn._parameter(data, requires_grad)

class Buffer(torch.Tensor):
    def __make__(data=None, *, persistent=True):
        data = torch.empty(0) if data is None else data
        return torch.nn._buffer(data) if persistent else data

class Module:
    __call__ = primitive.forward
    __getattr__ = primitive.registered_field
    # A layer that never reads its mode does not keep it, which saves a write in each `train` and `eval`.
    training = primitive.some_bool
    call_super_init = False

    def __init__(self, *args, **kwargs):
        self.training = True

    def forward(self, *args, **kwargs):
        raise NotImplementedError

    def add_module(self, name, module):
        if primitive.is_known(name):
            primitive.set_plainly(self, name, module)
        else:
            self._unnamed = torch.nn.ModuleList(primitive.any_of((*getattr(self, "_unnamed", ()), module)))

    def register_module(self, name, module):
        self.add_module(name, module)

    def register_parameter(self, name, param):
        primitive.set_plainly(self, name, param)

    def register_buffer(self, name, tensor, persistent=True):
        primitive.mark_buffer(self, name, persistent)
        primitive.set_plainly(self, name, tensor)

    def get_submodule(self, target):
        found = self
        for name in target.split(".") if target else ():
            found = getattr(found, name)
        return found

    get_parameter = get_submodule
    get_buffer = get_submodule

    def set_submodule(self, target, module, strict=False):
        parent, _, name = target.rpartition(".")
        setattr(self.get_submodule(parent), name, module)

    def children(self):
        return primitive.registered(self, "children", "value")

    def named_children(self):
        return primitive.registered(self, "children", "both")

    def modules(self, remove_duplicate=True):
        return primitive.registered(self, "modules", "value")

    def named_modules(self, memo=None, prefix="", remove_duplicate=True):
        return _prefixed(prefix, primitive.registered(self, "modules", "both"))

    def parameters(self, recurse=True):
        return primitive.registered(self, "parameters" if recurse else "own parameters", "value")

    def named_parameters(self, prefix="", recurse=True, remove_duplicate=True):
        what = "parameters" if recurse else "own parameters"
        return _prefixed(prefix, primitive.registered(self, what, "both"))

    def buffers(self, recurse=True):
        return primitive.registered(self, "buffers" if recurse else "own buffers", "value")

    def named_buffers(self, prefix="", recurse=True, remove_duplicate=True):
        return _prefixed(prefix, primitive.registered(self, "buffers" if recurse else "own buffers", "both"))

    @property
    def _modules(self):
        return _Children(self)

    @property
    def _parameters(self):
        return dict(self.named_parameters(recurse=False))

    @property
    def _buffers(self):
        return dict(self.named_buffers(recurse=False))

    def state_dict(self, *args, destination=None, prefix="", keep_vars=False):
        return torch.nn._StateDict(self, prefix)

    def load_state_dict(self, state_dict, strict=True, assign=False):
        torch._check_load(self, state_dict, strict)
        return torch.nn._IncompatibleKeys()

    def apply(self, fn):
        [fn(module) for module in primitive.registered(self, "modules", "value")[::-1]]
        return self

    def train(self, mode=True):
        overriding = primitive.overriding(self, "train")
        primitive.set_mode(self, mode)
        for module in overriding:
            module.train(mode)
        return self

    def eval(self):
        self.train(False)
        return self

    def to(self, *args, device=None, dtype=None, **options):
        primitive.place(self, args[0] if args else device)
        for wanted in args:
            if primitive.sort(wanted) == "dtype":
                dtype = wanted
            elif primitive.sort(wanted) == "tensor":
                dtype = wanted.dtype
        return self if dtype is None else _cast(self, dtype)

    def type(self, dst_type):
        return _cast(self, torch.empty(()).type(dst_type).dtype)

    def float(self):
        return _cast(self, torch.float32)

    def double(self):
        return _cast(self, torch.float64)

    def half(self):
        return _cast(self, torch.float16)

    def bfloat16(self):
        return _cast(self, torch.bfloat16)

    def _same(self, *args, **kwargs):
        return self

    def cuda(self, device=None):
        primitive.place(self, "cuda")
        return self

    def cpu(self):
        primitive.place(self, "cpu")
        return self

    def to_empty(self, *args, **options):
        primitive.place(self, primitive.some_text)
        return self

    xpu = to_empty
    share_memory = _same
    requires_grad_ = _same
    zero_grad = primitive.nothing
    compile = primitive.nothing

    def _get_name(self):
        return self.__class__.__name__

    def extra_repr(self):
        return primitive.some_text

    def register_forward_hook(self, hook, *, prepend=False, with_kwargs=False, always_call=False):
        self.forward = _Hook(self, hook, False, with_kwargs)
        return self.forward

    def register_forward_pre_hook(self, hook, *, prepend=False, with_kwargs=False):
        self.forward = _Hook(self, hook, True, with_kwargs)
        return self.forward

    def _ignore_hook(self, hook, *args, **kwargs):
        primitive.expose(hook, "unmodelled", "what this hook changes")
        return _Hook(self, None, False, False)

    register_backward_hook = _ignore_hook
    register_full_backward_hook = _ignore_hook
    register_full_backward_pre_hook = _ignore_hook
    register_state_dict_pre_hook = _ignore_hook

    def register_load_state_dict_pre_hook(self, hook, *args, **kwargs):
        primitive.state["hooks on loading"] = True
        return self._ignore_hook(hook)

    register_state_dict_post_hook = register_load_state_dict_post_hook = register_load_state_dict_pre_hook
    _register_state_dict_hook = _register_load_state_dict_pre_hook = register_load_state_dict_pre_hook

class _Layer(Module):
    """A module that PyTorch provides."""

    __init__ = primitive.nothing
    reset_parameters = primitive.nothing

class _Hook:
    """Takes the place of a module's `forward`, and is also the handle that removes the hook."""

    def __init__(self, module, hook, before, with_kwargs):
        primitive.set_fields(
            self, module=(module,), inner=module.forward, hook=hook, before=before, with_kwargs=with_kwargs
        )

    def __call__(self, *args, **kwargs):
        if self.hook is None:
            return self.inner(*args, **kwargs)
        given = (args, kwargs) if self.with_kwargs else (args,)
        if not self.before:
            output = self.inner(*args, **kwargs)
            changed = self.hook(self.module[0], *given, output)
            return output if changed is None else changed
        changed = self.hook(self.module[0], *given)
        if changed is None:
            return self.inner(*args, **kwargs)
        if self.with_kwargs:
            return self.inner(*changed[0], **changed[1])
        return self.inner(*changed, **kwargs) if isinstance(changed, tuple) else self.inner(changed, **kwargs)

    def remove(self):
        self.hook = None

class _Children:
    """What `_modules` gives: a view through which children can also be replaced."""

    def __init__(self, module):
        self.module = module

    def keys(self):
        return primitive.registered(self.module, "children", "path")

    __iter__ = keys

    def values(self):
        return primitive.registered(self.module, "children", "value")

    def items(self):
        return primitive.registered(self.module, "children", "both")

    def __len__(self):
        return len(self.values())

    def __getitem__(self, name):
        return getattr(self.module, name) if primitive.is_known(name) else self.values()[primitive.some_int]

    def get(self, name, default=None):
        return self[name] if name in self.keys() else default

    def __setitem__(self, name, module):
        self.module.add_module(name, module)

def _prefixed(prefix, pairs):
    if not prefix:
        return pairs
    return primitive.items([(prefix + "." + name if name else prefix, member) for name, member in pairs])

def _cast(root, dtype):
    primitive.set_dtype(root, "parameters", dtype)
    primitive.set_dtype(root, "buffers", dtype)
    return root
