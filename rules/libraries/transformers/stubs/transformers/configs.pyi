"""A config's `_sizes` are its defaults, which become names where a checkpoint is not at hand."""

import copy
from builtins import _gives_text, _name_for, _peek

import primitive

class PretrainedConfig:
    attribute_map = {}
    model_type = ""
    return_dict = True
    output_hidden_states = output_attentions = False
    problem_type = torch_dtype = None
    pad_token_id = bos_token_id = eos_token_id = primitive.either(None, primitive.dynamic)
    num_labels = 2
    save_pretrained = primitive.nothing
    to_json_string = _gives_text
    _sizes = {}
    _body = _prefix = None
    _pools = _widens_embeddings = False

    def __init__(self, **kwargs):
        primitive.set_fields(self, **self._sizes)
        self.update(kwargs)

    def __setattr__(self, name, value):
        if name == "id2label" and value is not None:
            primitive.set_fields(self, num_labels=len(value))
        primitive.set_plainly(self, self.attribute_map.get(name, name), value)

    def __getattr__(self, name):
        if name in self.attribute_map:
            return getattr(self, self.attribute_map[name])
        raise AttributeError

    @property
    def use_return_dict(self):
        return self.return_dict

    def update(self, config_dict):
        if not self.attribute_map and primitive.sort(config_dict) == "dict" and "id2label" not in config_dict:
            primitive.merge(vars(self), config_dict)
            return
        for name, value in config_dict.items():
            setattr(self, name, value)

    def to_dict(self):
        return copy.deepcopy({**vars(self)})

    @classmethod
    def from_dict(cls, config_dict, **kwargs):
        config = cls(**config_dict)
        config.update(kwargs)
        return config

    @classmethod
    def from_pretrained(cls, name, *, subfolder="", revision="main", **options):
        if not primitive.is_own(cls):
            return _loaded(cls, name, subfolder, revision, options)
        found = _found(name, subfolder, revision)
        if found is None:
            return primitive.unknown("data", "the config of a checkpoint that is not at hand")
        return cls.from_dict(found, **options)

    from_json_file = from_pretrained

def _found(name, subfolder, revision, file="config.json"):
    return _peek(
        name, "pretrained", file=subfolder + "/" + file if subfolder else file, revision=revision or "main"
    )

def _loaded(cls, name, subfolder, revision, options):
    """With None for cls, the checkpoint says which it is."""
    found = _found(name, subfolder, revision)
    if found is None:
        cls, prefix = cls or _AnyConfig, _name_for("pretrained", name) + "."
        found = {size: primitive.named(prefix + size) for size in (*cls._sizes, "num_labels")}
        found["torch_dtype"] = primitive.some_text
    config = (cls or _config_class(found.get("model_type")))(**found)
    if options.get("trust_remote_code") and "auto_map" in found:
        config._body = None
    config.update(options)
    return config

def _config_class(model_type):
    names = {
        "albert": "Albert",
        "bart": "Bart",
        "bert": "Bert",
        "deberta-v2": "DebertaV2",
        "dinov2": "Dinov2",
        "distilbert": "DistilBert",
        "electra": "Electra",
        "gpt2": "GPT2",
        "llama": "Llama",
        "mistral": "Llama",
        "mpnet": "MPNet",
        "qwen2": "Llama",
        "qwen3": "Llama",
        "resnet": "ResNet",
        "roberta": "Roberta",
        "t5": "T5",
        "vit": "ViT",
        "wav2vec2": "Wav2Vec2",
        "whisper": "Whisper",
        "xlm-roberta": "XLMRoberta",
    }
    return (
        primitive.library("transformers." + names[model_type] + "Config")
        if model_type in names
        else _OtherConfig
    )

class AutoConfig:
    @staticmethod
    def from_pretrained(name, *, subfolder="", revision="main", **options):
        return _loaded(None, name, subfolder, revision, options)

    @staticmethod
    def for_model(model_type, **options):
        return _config_class(model_type)(**options)

class _OtherConfig(PretrainedConfig):
    """Of a family that has no model here. Only what its file says is known."""

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError
        return primitive.unknown("unmodelled", "the default of this setting, in this family of models")

class _AnyConfig(_OtherConfig):
    model_type = primitive.some_text
    _sizes = dict.fromkeys(("vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads"))

def _text_sizes(vocabulary, width, layers, heads, positions):
    return dict(
        vocab_size=vocabulary,
        hidden_size=width,
        num_hidden_layers=layers,
        num_attention_heads=heads,
        max_position_embeddings=positions,
    )

class BertConfig(PretrainedConfig):
    model_type = _prefix = "bert"
    hidden_dropout_prob = layer_norm_eps = initializer_range = primitive.some_float
    _sizes = {**_text_sizes(30522, 768, 12, 12, 512), "intermediate_size": 3072}
    _body = "encoder"
    _pools = True

class RobertaConfig(BertConfig):
    model_type = _prefix = "roberta"
    _sizes = {**BertConfig._sizes, "vocab_size": 50265}

class XLMRobertaConfig(BertConfig):
    model_type = "xlm-roberta"
    _prefix = "roberta"

class MPNetConfig(BertConfig):
    model_type = _prefix = "mpnet"
    _sizes = {**BertConfig._sizes, "vocab_size": 30527}

class AlbertConfig(BertConfig):
    model_type = _prefix = "albert"
    _sizes = _text_sizes(30000, 4096, 12, 64, 512)
    _widens_embeddings = True

class ElectraConfig(BertConfig):
    model_type = _prefix = "electra"
    _sizes = _text_sizes(30522, 256, 12, 4, 512)
    _widens_embeddings = True
    _pools = False

class DebertaV2Config(BertConfig):
    model_type = "deberta-v2"
    _prefix = "deberta"
    _sizes = _text_sizes(128100, 1536, 24, 24, 512)
    _pools = False

class DistilBertConfig(BertConfig):
    model_type = _prefix = "distilbert"
    attribute_map = {"hidden_size": "dim", "num_attention_heads": "n_heads", "num_hidden_layers": "n_layers"}
    _sizes = dict(vocab_size=30522, dim=768, n_layers=6, n_heads=12, max_position_embeddings=512)
    _pools = False

class GPT2Config(PretrainedConfig):
    model_type = "gpt2"
    attribute_map = {
        "hidden_size": "n_embd",
        "max_position_embeddings": "n_positions",
        "num_attention_heads": "n_head",
        "num_hidden_layers": "n_layer",
    }
    _sizes = dict(vocab_size=50257, n_embd=768, n_layer=12, n_head=12, n_positions=1024)
    _body = "decoder"
    _prefix = "transformer"

class LlamaConfig(PretrainedConfig):
    model_type = "llama"
    _sizes = {**_text_sizes(32000, 4096, 32, 32, 2048), "intermediate_size": 11008}
    _body = "decoder"
    _prefix = "model"

class T5Config(PretrainedConfig):
    model_type = "t5"
    attribute_map = {
        "hidden_size": "d_model",
        "num_attention_heads": "num_heads",
        "num_hidden_layers": "num_layers",
    }
    _sizes = dict(vocab_size=32128, d_model=512, num_layers=6, num_heads=8)
    _body = "encoder-decoder"

class BartConfig(PretrainedConfig):
    model_type = "bart"
    num_labels = 3
    attribute_map = {"hidden_size": "d_model", "num_attention_heads": "encoder_attention_heads"}
    _sizes = dict(vocab_size=50265, d_model=1024, encoder_layers=12, encoder_attention_heads=16)
    _body = "encoder-decoder"

class WhisperConfig(PretrainedConfig):
    model_type = "whisper"
    attribute_map = BartConfig.attribute_map
    _sizes = dict(vocab_size=51865, d_model=384, num_mel_bins=80, max_source_positions=1500)
    _body = "encoder-decoder"

class ViTConfig(PretrainedConfig):
    model_type = _prefix = "vit"
    _sizes = dict(hidden_size=768, num_hidden_layers=12, image_size=224, patch_size=16, num_channels=3)
    _body = "patches"
    _pools = True

class Dinov2Config(ViTConfig):
    model_type = _prefix = "dinov2"
    _sizes = {**ViTConfig._sizes, "patch_size": 14}

class ResNetConfig(PretrainedConfig):
    model_type = _prefix = "resnet"
    _sizes = dict(num_channels=3, hidden_sizes=(256, 512, 1024, 2048))
    _body = "convolutions"

class Wav2Vec2Config(PretrainedConfig):
    model_type = _prefix = "wav2vec2"
    _sizes = dict(vocab_size=32, hidden_size=768, num_hidden_layers=12)
    _body = "sound"
