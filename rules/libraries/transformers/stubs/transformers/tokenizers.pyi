"""Text is taken to fit within the length that it is padded to. Any other length depends on the text."""

from builtins import _gives_text, _gives_texts, _name_for, _surely

import numpy
import primitive
import torch

class BatchEncoding(dict):
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError
        return self[name]

    def to(self, *rest, **options):
        return self

    def word_ids(self, batch_index=0):
        return [*primitive.each(primitive.either(None, primitive.dynamic), None)]

    sequence_ids = word_ids

class _Tokens(BatchEncoding):
    """The checkpoint decides whether there are `token_type_ids`."""

    def __missing__(self, name):
        if name != "token_type_ids":
            raise KeyError
        return self["input_ids"]

def _converted(batch, shape, return_tensors):
    """Integers of this shape. A tensor has an axis for the batch, even of one text."""
    if return_tensors is None:
        value = primitive.dynamic
        for size in (shape if batch is None else (batch, *shape))[::-1]:
            value = [*primitive.each(value, size)]
        return value
    shape = (1 if batch is None else batch, *shape)
    if return_tensors == "tf":
        return primitive.library("tensorflow.zeros")(shape, "int32")
    return torch.empty(shape, dtype=torch.int64) if return_tensors == "pt" else numpy.empty(shape, "int64")

def _is_listed(x):
    return primitive.sort(x) == "list" or primitive.sort(x) == "tuple"

class AutoTokenizer:
    _has_types = None
    save_pretrained = push_to_hub = primitive.nothing
    decode = convert_tokens_to_string = _gives_text
    batch_decode = tokenize = convert_ids_to_tokens = _gives_texts
    pad_token = eos_token = bos_token = cls_token = sep_token = mask_token = unk_token = primitive.some_text
    pad_token_id = eos_token_id = bos_token_id = cls_token_id = sep_token_id = primitive.dynamic
    mask_token_id = unk_token_id = primitive.dynamic
    model_max_length = primitive.some_int

    def __init__(self, name=primitive.some_text, *rest, **options):
        self.vocab_size = primitive.named(_name_for("tokenizer", name) + ".vocab_size")

    @classmethod
    def from_pretrained(cls, name, *rest, **options):
        return cls(name)

    def __len__(self):
        return primitive.some_int

    def add_tokens(self, *rest, **options):
        return primitive.dynamic

    add_special_tokens = add_tokens

    def convert_tokens_to_ids(self, tokens):
        return [*primitive.each(primitive.dynamic, len(tokens))] if _is_listed(tokens) else primitive.dynamic

    def __call__(
        self, text=None, text_pair=None, *rest, text_target=None, is_split_into_words=False, **options
    ):
        given = text_target if text is None else text
        if is_split_into_words and _is_listed(given):
            given = (
                given
                if _is_listed(given[0])
                else primitive.some_text
                if primitive.sort(given[0]) == "text"
                else given[0]
            )
        if _is_listed(given):
            batch = len(given)
        elif primitive.sort(given) == "text":
            batch = None
        elif options.get("return_tensors") is None:
            return primitive.unknown("data", "the tokens of what may be one text or several")
        else:
            batch = primitive.dynamic
        tokens = self._encoded(batch, **options)
        if text is not None and text_target is not None:
            tokens["labels"] = tokens["input_ids"]
        return tokens

    def _encoded(
        self, batch, padding=False, max_length=None, return_tensors=None, pad_to_max_length=False, **options
    ):
        is_fixed = (
            max_length is not None
            and (pad_to_max_length or padding == "max_length")
            and not options.get("pad_to_multiple_of")
        )
        if options.get("return_overflowing_tokens"):
            batch = primitive.dynamic
        length = max_length if is_fixed else primitive.dynamic
        ids = _converted(batch, (length,), return_tensors)
        has_types = options.get("return_token_type_ids")
        has_types = self._has_types if has_types is None else has_types
        tokens = (_Tokens if has_types is None else BatchEncoding)({"input_ids": ids})
        if has_types:
            tokens["token_type_ids"] = _converted(batch, (length,), return_tensors)
        if options.get("return_attention_mask") is not False:
            tokens["attention_mask"] = _converted(batch, (length,), return_tensors)
        if options.get("return_special_tokens_mask"):
            tokens["special_tokens_mask"] = _converted(batch, (length,), return_tensors)
        if options.get("return_offsets_mapping"):
            tokens["offset_mapping"] = _converted(batch, (length, 2), return_tensors)
        if options.get("return_length"):
            tokens["length"] = primitive.unknown("data", "lengths, whose form depends on the tokenizer")
        if options.get("return_overflowing_tokens"):
            tokens["overflow_to_sample_mapping"] = _converted(batch, (), return_tensors)
        return tokens

    def encode_plus(self, text, text_pair=None, *rest, **options):
        return self._encoded(None, **options)

    def batch_encode_plus(self, batch_text_or_text_pairs, *rest, **options):
        return self._encoded(len(batch_text_or_text_pairs), **options)

    def encode(self, text, *rest, **options):
        return self._encoded(None, **options)["input_ids"]

    def apply_chat_template(self, conversation, *rest, tokenize=True, return_dict=None, **options):
        if not tokenize:
            return (
                _gives_texts()
                if _is_listed(conversation) and _is_listed(conversation[0])
                else primitive.some_text
            )
        if return_dict is None or not _is_listed(conversation):
            return primitive.unknown("unmodelled", "a chat's tokens, whose form differs between versions")
        tokens = self._encoded(len(conversation) if _is_listed(conversation[0]) else None, **options)
        return tokens if return_dict else tokens["input_ids"]

    def pad(self, encoded_inputs, padding=True, max_length=None, return_tensors=None, **options):
        if not _is_listed(encoded_inputs):
            return primitive.unknown("unmodelled", "padding of anything but a list of samples")
        batch, sample = len(encoded_inputs), encoded_inputs[primitive.dynamic]
        length = max_length if padding == "max_length" and max_length is not None else primitive.dynamic
        padded = ("input_ids", "attention_mask", "token_type_ids", "special_tokens_mask")
        return BatchEncoding(
            {
                name: _converted(batch, (length,), return_tensors)
                if name in padded
                else _stacked(value, batch, return_tensors)
                for name, value in sample.items()
            }
        )

def _any_like(value):
    """What other samples may hold where one holds value."""
    sort = primitive.sort(value)
    if sort == "list" or sort == "tuple":
        return (
            [] if _surely(not value) else [*primitive.each(_any_like(value[primitive.dynamic]), len(value))]
        )
    if sort == "int":
        return primitive.dynamic
    return primitive.some_float if sort == "float" else primitive.some_text if sort == "text" else value

def _stacked(value, batch, return_tensors):
    if return_tensors is None:
        return [*primitive.each(_any_like(value), batch)]
    one = (torch.as_tensor if return_tensors == "pt" else numpy.asarray)(_any_like(value))
    return (
        one.new_empty((batch, *one.shape))
        if return_tensors == "pt"
        else numpy.empty((batch, *one.shape), one.dtype)
    )

class _TypedTokenizer(AutoTokenizer):
    _has_types = True

class _UntypedTokenizer(AutoTokenizer):
    _has_types = False
