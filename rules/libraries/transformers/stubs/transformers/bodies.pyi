"""The models without a head. What they do is up to their config's `_body`."""

from builtins import _peek, _surely

import primitive
import torch
import transformers
from torch import nn
from transformers import (
    BaseModelOutput,
    BaseModelOutputWithPast,
    BaseModelOutputWithPooling,
    GenerationMixin,
    PreTrainedModel,
    _OpenOutput,
    _Unseen,
)

class _Pretrained(nn._Outline, PreTrainedModel, GenerationMixin):
    def __init__(self, config, *rest, **options):
        nn._Outline.__init__(self, config=config, **self._parts(config, **options))

    def _parts(self, config, **options):
        return {}

    @property
    def dtype(self):
        return self._dtype

    @classmethod
    def from_config(cls, config, **options):
        return cls(config)

    def _saved_rows(self):
        """How many rows the tensors with these endings must have."""
        if self.config._body != "encoder" and self.config._body != "decoder":
            return {}
        return dict.fromkeys(
            (".word_embeddings.weight", ".embed_tokens.weight", ".wte.weight"), self.config.vocab_size
        )

    def _check_saved(self, folder):
        for ending, rows in self._saved_rows().items():
            for name, saved in (_peek(folder, "checkpoint-ends", endings=[ending]) or {}).items():
                if primitive.is_known(rows) and saved[2][0] != rows:
                    torch._refuse_weight(
                        torch._saved(saved[1], (rows, *saved[2][1:])),
                        torch._decoded(saved),
                        f"in {name}, the model has {rows} where the checkpoint has {saved[2][0]}",
                    )

    def get_input_embeddings(self):
        config = self.config
        if config._body in ("patches", "convolutions", "sound"):
            return primitive.unknown("unmodelled", "the first layer of a model that takes no tokens")
        width = config.hidden_size
        if config._widens_embeddings:
            width = vars(config).get("embedding_size", primitive.some_int)
        return nn.Embedding(config.vocab_size, width, dtype=self._dtype)

    def resize_token_embeddings(self, new_num_tokens=None, pad_to_multiple_of=None, **options):
        if new_num_tokens is not None:
            self.config.vocab_size = primitive.some_int if pad_to_multiple_of else new_num_tokens
        return self.get_input_embeddings()

    def _returned(self, output, options):
        wanted = options.get("return_dict")
        return output if (self.config.return_dict if wanted is None else wanted) else output.to_tuple()

    def _extras(self, states, options):
        config = self.config
        asks_states = options.get("output_hidden_states") or config.output_hidden_states
        asks_weights = options.get("output_attentions") or config.output_attentions
        return {
            "hidden_states": primitive.each(states, config.num_hidden_layers + 1) if asks_states else None,
            "attentions": _Unseen() if asks_weights else None,
        }

    def _embedded(self, input_ids, inputs_embeds=None):
        if input_ids is None and self.config._widens_embeddings:
            return inputs_embeds.new_empty((*inputs_embeds.shape[:-1], self.config.hidden_size))
        if input_ids is None:
            return inputs_embeds
        table = torch.empty(self.config.vocab_size, self.config.hidden_size, dtype=self._dtype)
        return nn.functional.embedding(input_ids, table)

class AutoModel(_Pretrained):
    def _parts(self, config, add_pooling_layer=True, **options):
        return {"_pools": config._pools and add_pooling_layer}

    def forward(self, input_ids=None, attention_mask=None, *rest, pixel_values=None, **options):
        body, first = self.config._body, input_ids if pixel_values is None else pixel_values
        if body == "encoder":
            output = self._encode(input_ids, attention_mask, options)
        elif body == "decoder":
            output = self._decode(input_ids, options)
        elif body == "patches":
            output = self._see_patches(first, options)
        elif body == "convolutions":
            output = self._convolve(first)
        elif body == "sound":
            waves = options.get("input_values") if first is None else first
            output = _OpenOutput(last_hidden_state=self._states(waves.shape[0], primitive.dynamic))
        elif body == "encoder-decoder" and options.get("decoder_input_ids") is not None:
            output = _OpenOutput(last_hidden_state=self._embedded(options["decoder_input_ids"]))
        elif body is None and pixel_values is None and _are_tokens(input_ids, options):
            output = _OpenOutput(last_hidden_state=self._embedded(input_ids))
        else:
            return primitive.unknown("unmodelled", "a pretrained model of this family, on these inputs")
        return self._returned(output, options)

    def _states(self, *sizes):
        return torch.empty((*sizes, self.config.hidden_size), dtype=self._dtype)

    def _with_pooling(self, states, options):
        extras = self._extras(states, options)
        return (
            BaseModelOutputWithPooling(states, states[:, 0], **extras)
            if self._pools
            else BaseModelOutput(states, **extras)
        )

    def _encode(self, input_ids, attention_mask, options):
        if input_ids is not None:
            input_ids = torch._token_rows(input_ids)
            if primitive.sort(attention_mask) == "tensor" and _surely(attention_mask.dim() == 2):
                torch._attention_mask(input_ids, attention_mask)
        return self._with_pooling(self._embedded(input_ids, options.get("inputs_embeds")), options)

    def _decode(self, input_ids, options):
        states = self._embedded(input_ids, options.get("inputs_embeds"))
        uses_cache = options.get("use_cache")
        uses_cache = vars(self.config).get("use_cache", True) if uses_cache is None else uses_cache
        return BaseModelOutputWithPast(
            states, _Unseen() if uses_cache else None, **self._extras(states, options)
        )

    def _see_patches(self, pixel_values, options):
        # The model casts its images itself.
        batch, _, height, width = self._images(pixel_values.to(self._dtype), self.config.num_channels).shape
        side = self.config.patch_size
        return self._with_pooling(self._states(batch, (height // side) * (width // side) + 1), options)

    def _convolve(self, pixel_values):
        images = self._images(pixel_values, self.config.num_channels)
        batch, _, height, width = images.shape
        stride = 2 ** (len(self.config.hidden_sizes) + 1)
        maps = images.new_empty(
            (batch, self.config.hidden_sizes[-1], -(-height // stride), -(-width // stride))
        )
        return _OpenOutput(last_hidden_state=maps, pooler_output=maps[:, :, :1, :1])

def _are_tokens(input_ids, options):
    """Models of any family that take only these give a state for each token."""
    if "decoder_input_ids" in options or primitive.sort(input_ids) != "tensor":
        return False
    return primitive.is_known(torch._dtype_name(input_ids.dtype)) and not input_ids.is_floating_point()

class T5EncoderModel(_Pretrained):
    config_class = transformers.T5Config

    def forward(self, input_ids=None, *rest, inputs_embeds=None, **options):
        states = self._embedded(input_ids, inputs_embeds)
        return self._returned(BaseModelOutput(states, **self._extras(states, options)), options)
