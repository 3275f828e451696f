"""The base of a project's own models, and how any model is loaded."""

from builtins import _peek, _store, _surely

import primitive
import torch
from transformers import _loaded

class GenerationMixin:
    generation_config = primitive.inert

    def generate(self, inputs=None, *rest, input_ids=None, num_return_sequences=1, **options):
        given = input_ids if inputs is None else inputs
        given = options.get("input_features") if given is None else given
        if given is None or options.get("return_dict_in_generate") or rest or "generation_config" in options:
            return primitive.unknown("unmodelled", "generate with these arguments")
        return torch.empty((given.shape[0] * num_return_sequences, primitive.dynamic), dtype=torch.int64)

class PreTrainedModel(torch.nn.Module):
    config_class = None
    post_init = init_weights = tie_weights = push_to_hub = primitive.nothing
    gradient_checkpointing_enable = gradient_checkpointing_disable = enable_input_require_grads = (
        primitive.nothing
    )

    def __init__(self, config, *inputs, **kwargs):
        primitive.set_fields(self, training=True, config=config)

    @property
    def device(self):
        return torch.get_default_device()

    @property
    def dtype(self):
        return next(self.parameters()).dtype

    def save_pretrained(self, save_directory, *rest, **options):
        _store(save_directory)

    def _check_saved(self, folder):
        """The loader lets names be missing on either side, and refuses a tensor of another shape."""
        tensors = _peek(folder, "checkpoint-ends", endings=[""])
        if tensors is not None:
            torch._check_load(self, torch._decoded(tensors), False)

    def num_parameters(self, *rest, **options):
        return primitive.some_int

    @classmethod
    def from_pretrained(
        cls, name, *args, config=None, torch_dtype=None, dtype=None, subfolder="", revision="main", **options
    ):
        is_given = primitive.sort(config) == "object"
        if (
            not is_given
            and primitive.is_own(cls)
            and (cls.config_class is None or primitive.is_own(cls.config_class))
        ):
            config = cls.config_class.from_pretrained(name, subfolder=subfolder, revision=revision)
        elif not is_given:
            config = _loaded(cls.config_class, config or name, subfolder, revision, options)
        if primitive.sort(config) == "opaque":
            return config
        formals = [formal for formal, _, _ in primitive.parameters(cls.__init__)]
        model = cls(config, *args, **{key: value for key, value in options.items() if key in formals})
        if (
            not subfolder
            and not options.get("ignore_mismatched_sizes")
            and "quantization_config" not in vars(config)
        ):
            model._check_saved(name)
        wanted = _loaded_dtype(config, dtype or torch_dtype, options)
        return (model if wanted is None else torch.nn._cast(model, wanted)).eval()

    @classmethod
    def _from_config(cls, config, **options):
        return cls(config)

def _loaded_dtype(config, asked, options):
    """None for float32. Unless asked, version 4 loads as float32, and version 5 as was saved."""
    saved = vars(config).get("dtype") or config.torch_dtype
    if "quantization_config" in options or options.get("load_in_8bit") or options.get("load_in_4bit"):
        return _some_dtype()
    if primitive.sort(asked) == "dtype":
        return asked
    if asked is not None and (asked != "auto" or saved is None):
        return getattr(torch, asked) if primitive.is_known(asked) and asked != "auto" else _some_dtype()
    if saved is None or _surely(saved == "float32"):
        return None
    return getattr(torch, saved) if asked is not None and primitive.is_known(saved) else _some_dtype()

def _some_dtype():
    return torch.empty((), dtype=primitive.some_text).dtype
