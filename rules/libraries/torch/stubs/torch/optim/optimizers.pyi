"""Optimizers change no shape. They keep their groups, which programs read and write."""

import primitive

class Optimizer:
    zero_grad = primitive.nothing
    load_state_dict = primitive.nothing
    register_step_pre_hook = primitive.nothing
    register_step_post_hook = primitive.nothing

    def __init__(self, params, defaults):
        primitive.set_fields(self, defaults=defaults, _given=params, _groups=None, state=_State())

    @property
    def param_groups(self):
        if self._groups is None:
            given = (*self._given,)
            grouped = len(given) > 0 and primitive.sort(given[0]) == "dict"
            self._groups = [self._group(group) for group in (given if grouped else ({"params": given},))]
        return self._groups

    def _group(self, group):
        params = group["params"]
        return {
            **self.defaults,
            **group,
            "params": [params] if primitive.sort(params) == "tensor" else [*params],
        }

    def add_param_group(self, param_group):
        self.param_groups.append(self._group(param_group))

    def step(self, closure=None):
        return None if closure is None else closure()

    def state_dict(self):
        return {"state": self.state, "param_groups": _Groups(self)}

class _Groups:
    """Most state dicts are only saved, so the groups are not listed until something reads them."""

    def __init__(self, optimizer):
        self.optimizer = optimizer

    def __iter__(self):
        return (*[{**group, "params": _numbers(group["params"])} for group in self.optimizer.param_groups],)

    def __getitem__(self, index):
        return (*self,)[index]

    def __len__(self):
        return len(self.optimizer.param_groups)

def _numbers(parameters):
    return [*primitive.each(primitive.dynamic, len(parameters))]

class _ParameterState(dict):
    def __missing__(self, name):
        return primitive.unknown("data", "what an optimizer kept from an earlier step")

class _State:
    """Tensors have no identity here, so each parameter finds its state empty, as on the first step."""

    __setitem__ = primitive.nothing
    clear = primitive.nothing

    def __getitem__(self, parameter):
        return _ParameterState()

    def __contains__(self, parameter):
        return primitive.some_bool

    def get(self, parameter, default=None):
        return _ParameterState()

    def values(self):
        return ()

    items = values
    keys = values

class _Provided(Optimizer):
    def __init__(self, params, *args, **options):
        rate = primitive.some_float
        defaults = {"lr": rate, "initial_lr": rate, "momentum": rate, "weight_decay": rate, "eps": rate}
        super().__init__(params, {**defaults, "betas": (rate, rate), **options})

class SGD(_Provided): ...
class Adadelta(_Provided): ...
class Adafactor(_Provided): ...
class Adagrad(_Provided): ...
class Adamax(_Provided): ...
class ASGD(_Provided): ...
class LBFGS(_Provided): ...
class Muon(_Provided): ...
class NAdam(_Provided): ...
class RAdam(_Provided): ...
class RMSprop(_Provided): ...
class Rprop(_Provided): ...
class SparseAdam(_Provided): ...
class Adam(_Provided): ...
class AdamW(Adam): ...
