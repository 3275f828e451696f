import primitive
import torch

ScriptModule = torch.nn.Module

def annotate(the_type, the_value):
    return the_value

def trace(func, example_inputs=None, *rest, **options):
    if example_inputs is not None:
        func(*(example_inputs if primitive.sort(example_inputs) in ("tuple", "list") else (example_inputs,)))
    return func
