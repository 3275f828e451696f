"""One process, configured by its arguments alone."""

import contextlib

import primitive
import torch

def _widened(output):
    """Under mixed precision, a prepared model returns float32."""
    sort = primitive.sort(output)
    if sort == "tensor":
        return output.float() if output.dtype in (torch.float16, torch.bfloat16) else output
    if sort == "tuple" or sort == "list":
        return type(output)([_widened(item) for item in output])
    if sort == "dict":
        return {name: _widened(item) for name, item in output.items()}
    if sort == "object":
        primitive.merge(vars(output), _widened({**vars(output)}))
    return output

class Accelerator:
    print = log = init_trackers = end_training = wait_for_everyone = primitive.nothing
    save = save_state = load_state = save_model = register_for_checkpointing = free_memory = primitive.nothing
    is_main_process = is_local_main_process = sync_gradients = primitive.some_bool
    num_processes = process_index = local_process_index = primitive.some_int

    def __init__(self, *rest, mixed_precision=None, gradient_accumulation_steps=1, **options):
        primitive.set_fields(
            self,
            mixed_precision=mixed_precision or "no",
            gradient_accumulation_steps=gradient_accumulation_steps,
        )

    @property
    def device(self):
        return torch.get_default_device()

    def autocast(self, *rest, **options):
        dtype = torch.bfloat16 if self.mixed_precision == "bf16" else torch.float16
        return torch.autocast("cuda", dtype, self.mixed_precision != "no")

    def prepare_model(self, model, *rest, **options):
        if (
            self.mixed_precision != "no"
            and primitive.sort(model) == "object"
            and isinstance(model, torch.nn.Module)
        ):
            inner = model.forward

            def forward(*args, **kwargs):
                with self.autocast():
                    return _widened(inner(*args, **kwargs))

            model.forward = forward
        return model

    prepare_data_loader = prepare_optimizer = prepare_scheduler = prepare_model

    def prepare(self, *args, **options):
        prepared = (*[self.prepare_model(one) for one in args],)
        return prepared[0] if len(prepared) == 1 else prepared

    def unwrap_model(self, model, *rest, **options):
        return model

    gather = gather_for_metrics = reduce = pad_across_processes = unwrap_model

    def backward(self, loss, **options):
        loss.backward(**options)

    def clip_grad_norm_(self, *rest, **options):
        return torch.empty(())

    def accumulate(self, *models):
        return contextlib.nullcontext()

    no_sync = main_process_first = local_main_process_first = accumulate
