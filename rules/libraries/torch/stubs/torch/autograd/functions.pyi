import primitive
import torch

class _Context:
    mark_dirty = mark_non_differentiable = set_materialize_grads = save_for_forward = primitive.nothing

    def save_for_backward(self, *tensors):
        self.saved_tensors = tensors

    @property
    def needs_input_grad(self):
        return primitive.each(primitive.some_bool, primitive.some_int)

class Function:
    setup_context = None

    @classmethod
    def apply(cls, *inputs, **options):
        if cls.setup_context is None:
            return cls.forward(_Context(), *inputs, **options)
        output = cls.forward(*inputs, **options)
        cls.setup_context(_Context(), inputs, output)
        return output

class Variable:
    def __make__(data, *rest, **options):
        return torch.detach(data)

def grad(outputs, inputs, *rest, is_grads_batched=False, **options):
    if is_grads_batched:
        return primitive.unknown("unmodelled", "torch.autograd.grad with batched gradients")
    if primitive.sort(inputs) == "tensor":
        return (torch.empty_like(inputs),)
    return (*[torch.empty_like(x) for x in inputs],)
