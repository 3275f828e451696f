import primitive
import torch

def summary(model, input_size, batch_size=-1, device="cuda", **options):
    """Runs the model on a batch of two. A fork of the same name takes `dtypes`, and then nothing is run."""
    if options.get("dtypes") is not None:
        return primitive.inert
    if primitive.sort(input_size) == "tuple":
        model(torch.rand(2, *input_size))
    elif primitive.sort(input_size) == "list":
        model(*[torch.rand(2, *size) for size in input_size])
    return primitive.inert
