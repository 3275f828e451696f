"""Outlines of the common models. Sizes come from the constructor or a config, or else are names."""

from builtins import _name_for

import primitive
import torch
from easydict import EasyDict
from torch import nn
from transformers import ModelOutput, _found, _some_dtype

class _Sample(ModelOutput):
    _names = ("sample",)

def _returned(sample, return_dict):
    return _Sample(sample) if return_dict else (sample,)

class _Model(nn._Outline):
    save_pretrained = enable_gradient_checkpointing = enable_xformers_memory_efficient_attention = (
        primitive.nothing
    )
    enable_slicing = enable_tiling = add_adapter = primitive.nothing

    def __init__(self, *args, **options):
        super().__init__(config=EasyDict({**self._defaults, **dict(zip(self._defaults, args)), **options}))

    @classmethod
    def from_pretrained(cls, name, *, subfolder="", revision="main", torch_dtype=None, **options):
        found = _found(name, subfolder, revision)
        if found is None:
            prefix = _name_for("pretrained", name + "/" + subfolder) + "."
            found = {size: primitive.named(prefix + size) for size in cls._defaults}
        model = cls(**{**found, **options})
        if torch_dtype is not None:
            nn._cast(model, torch_dtype if primitive.sort(torch_dtype) == "dtype" else _some_dtype())
        return model.eval()

    @property
    def dtype(self):
        return self._dtype

    @property
    def device(self):
        return torch.get_default_device()

    def _mapped(self, x, before, after):
        images = self._images(x, before)
        return images.new_empty(
            (len(images), primitive.some_int if self._is_opened else after, *images.shape[2:])
        )

class UNet2DModel(_Model):
    _defaults = dict(sample_size=None, in_channels=3, out_channels=3)

    def forward(self, sample, timestep=None, class_labels=None, return_dict=True):
        return _returned(self._mapped(sample, self.config.in_channels, self.config.out_channels), return_dict)

class UNet2DConditionModel(_Model):
    _defaults = dict(sample_size=None, in_channels=4, out_channels=4, cross_attention_dim=1280)

    def __init__(self, *args, **options):
        super().__init__(*args[:3], **options)

    def forward(self, sample, timestep=None, encoder_hidden_states=None, *rest, return_dict=True, **options):
        width = self.config.cross_attention_dim
        is_direct = self.config.get("encoder_hid_dim") is None and "down_block_types" not in self.config
        if (
            is_direct
            and not self._is_opened
            and primitive.sort(width) == "int"
            and primitive.sort(encoder_hidden_states) == "tensor"
        ):
            torch._conditioning(encoder_hidden_states, torch.empty(width))
        return _returned(self._mapped(sample, self.config.in_channels, self.config.out_channels), return_dict)

class _Latents:
    def __init__(self, mean):
        self.mean = self.std = self.logvar = mean

    def sample(self, generator=None):
        return self.mean

    mode = sample

class _Encoded(ModelOutput):
    _names = ("latent_dist",)

class AutoencoderKL(_Model):
    _defaults = dict(in_channels=3, out_channels=3, latent_channels=4, block_out_channels=(64,))

    def __init__(self, *args, **options):
        super().__init__(*args[:2], **{"scaling_factor": primitive.some_float, **options})

    def _scale(self):
        blocks = self.config.block_out_channels
        return primitive.some_int if primitive.sort(blocks) == "int" else 2 ** (len(blocks) - 1)

    def encode(self, x, return_dict=True):
        batch, channels, height, width = (
            maps := self._mapped(x, self.config.in_channels, self.config.latent_channels)
        ).shape
        latents = _Latents(maps.new_empty((batch, channels, height // self._scale(), width // self._scale())))
        return _Encoded(latents) if return_dict else (latents,)

    def decode(self, z, return_dict=True, generator=None):
        batch, channels, height, width = (
            maps := self._mapped(z, self.config.latent_channels, self.config.out_channels)
        ).shape
        return _returned(
            maps.new_empty((batch, channels, height * self._scale(), width * self._scale())), return_dict
        )

    def forward(self, sample, sample_posterior=False, return_dict=True, generator=None):
        return self.decode(self.encode(sample).latent_dist.mean, return_dict)
