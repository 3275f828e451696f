import primitive
import torch

def _like(x):
    if primitive.sort(x) == "dict":
        return {key: _like(item) for key, item in x.items()}
    if primitive.sort(x) in ("tuple", "list"):
        return (*[_like(item) for item in x],)
    return torch.empty_like(x)

def grad_and_value(func, argnums=0, has_aux=False):
    def differentiated(*inputs, **options):
        chosen = [inputs[index] for index in argnums] if isinstance(argnums, tuple) else inputs[argnums]
        return _like(chosen), func(*inputs, **options)

    return differentiated

def grad(func, argnums=0, has_aux=False):
    def differentiated(*inputs, **options):
        gradient, value = grad_and_value(func, argnums)(*inputs, **options)
        return (gradient, value[1]) if has_aux else gradient

    return differentiated

def functional_call(module, parameter_and_buffer_dicts, args=None, kwargs=None, **options):
    inputs = () if args is None else args if isinstance(args, tuple) else (args,)
    return module(*inputs, **(kwargs or {}))
