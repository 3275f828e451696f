"""The two classes that a project's own models derive from. The library's models are not modelled."""

import copy
from builtins import _gives_text

import primitive
import torch

class PretrainedConfig:
    attribute_map = {}
    save_pretrained = primitive.nothing
    to_json_string = _gives_text

    def __init__(self, **kwargs):
        self.update(kwargs)

    def __setattr__(self, name, value):
        primitive.set_plainly(self, self.attribute_map.get(name, name), value)

    def __getattr__(self, name):
        if name in self.attribute_map:
            return getattr(self, self.attribute_map[name])
        raise AttributeError

    def update(self, config_dict):
        for name, value in config_dict.items():
            setattr(self, name, value)

    def to_dict(self):
        return copy.deepcopy({**vars(self)})

    @classmethod
    def from_dict(cls, config_dict, **kwargs):
        config = cls(**config_dict)
        config.update(kwargs)
        return config

PreTrainedConfig = PretrainedConfig

class PreTrainedModel(torch.nn.Module):
    post_init = init_weights = tie_weights = save_pretrained = primitive.nothing
    gradient_checkpointing_enable = gradient_checkpointing_disable = primitive.nothing

    def __init__(self, config, *inputs, **kwargs):
        primitive.set_fields(self, training=True, config=config)

    @property
    def device(self):
        return torch.get_default_device()

    @property
    def dtype(self):
        return next(self.parameters()).dtype

class GenerationMixin:
    def generate(self, *args, **kwargs):
        return primitive.unknown("unmodelled", "transformers.GenerationMixin.generate")
