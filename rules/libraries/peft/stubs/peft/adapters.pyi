"""Adapters of low rank change no shape. Those that add tokens are not modelled."""

import primitive
import torch

class LoraConfig:
    def __init__(self, **options):
        primitive.set_fields(self, **options)

class TaskType:
    SEQ_CLS = "SEQ_CLS"
    SEQ_2_SEQ_LM = "SEQ_2_SEQ_LM"
    CAUSAL_LM = "CAUSAL_LM"
    TOKEN_CLS = "TOKEN_CLS"
    QUESTION_ANS = "QUESTION_ANS"
    FEATURE_EXTRACTION = "FEATURE_EXTRACTION"

class PeftModel(torch.nn.Module):
    print_trainable_parameters = save_pretrained = set_adapter = primitive.nothing

    def __init__(self, model):
        primitive.set_fields(self, training=True, **{"?": torch.nn._Unlisted(), "??": model})

    @classmethod
    def from_pretrained(cls, model, *rest, **options):
        return cls(model)

    def get_base_model(self, *rest, **options):
        return getattr(self, "??")

    merge_and_unload = get_base_model

    def __getattr__(self, name):
        return getattr(self.get_base_model(), name)

    def forward(self, *args, **kwargs):
        return self.get_base_model()(*args, **kwargs)

def get_peft_model(model, peft_config, *rest, **options):
    if primitive.sort(peft_config) == "object":
        return PeftModel(model)
    return primitive.unknown("unmodelled", "adapters other than LoRA")

def prepare_model_for_kbit_training(model, *rest, **options):
    return model
