"""What models return. An index counts the fields that are not None, and a loop gives their names."""

import primitive

class ModelOutput:
    _names = ()

    def __init__(self, *args, **kwargs):
        primitive.set_fields(self, **{**dict.fromkeys(self._names), **dict(zip(self._names, args)), **kwargs})

    def keys(self):
        return [name for name, value in vars(self).items() if primitive.sort(value) != "none"]

    def __iter__(self):
        return (*self.keys(),)

    def to_tuple(self):
        return (*[value for value in vars(self).values() if primitive.sort(value) != "none"],)

    values = to_tuple

    def items(self):
        return zip(self.keys(), self.values())

    def __len__(self):
        return len(self.keys())

    def __contains__(self, name):
        return getattr(self, name, None) is not None

    def __getitem__(self, key):
        return getattr(self, key) if primitive.sort(key) == "text" else self.to_tuple()[key]

    def __setitem__(self, key, value):
        setattr(self, key, value)

    def get(self, name, default=None):
        return self[name] if name in self else default

class BaseModelOutput(ModelOutput):
    _names = ("last_hidden_state", "hidden_states", "attentions")

class BaseModelOutputWithPooling(ModelOutput):
    _names = ("last_hidden_state", "pooler_output", "hidden_states", "attentions")

class BaseModelOutputWithPast(ModelOutput):
    _names = ("last_hidden_state", "past_key_values", "hidden_states", "attentions")

class SequenceClassifierOutput(ModelOutput):
    _names = ("loss", "logits", "hidden_states", "attentions")

CausalLMOutput = ImageClassifierOutput = MaskedLMOutput = TokenClassifierOutput = SequenceClassifierOutput

class CausalLMOutputWithPast(ModelOutput):
    _names = ("loss", "logits", "past_key_values", "hidden_states", "attentions")

CausalLMOutputWithCrossAttentions = SequenceClassifierOutputWithPast = CausalLMOutputWithPast

class MoeCausalLMOutputWithPast(ModelOutput):
    _names = ("loss", "aux_loss", "logits", "past_key_values", "hidden_states", "attentions", "router_logits")

class QuestionAnsweringModelOutput(ModelOutput):
    _names = ("loss", "start_logits", "end_logits", "hidden_states", "attentions")

class _Unseen:
    """A field that is there, and of which nothing else is known."""

    def __getattr__(self, name):
        return primitive.unknown("unmodelled", "this output of a pretrained model")

    __getitem__ = __getattr__

    def __iter__(self):
        return primitive.each(self[0], None)

class _OpenOutput(ModelOutput):
    """It has further fields after these."""

    def __getattr__(self, name):
        return _Unseen()[name]

    def to_tuple(self):
        return (*super().to_tuple(), *primitive.each(_Unseen(), None))
