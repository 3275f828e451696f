"""The models with a head, and their losses."""

import primitive
import torch
from torch import nn
from torch.nn import functional
from transformers import (
    AutoModel,
    CausalLMOutputWithPast,
    QuestionAnsweringModelOutput,
    SequenceClassifierOutput,
    _OpenOutput,
    _Pretrained,
)

class _Headed(_Pretrained):
    """Its body goes by the name that its family has for it."""

    _ends = ("classifier", "score", "lm_head", "qa_outputs", "pre_classifier", "dropout")

    def _parts(self, config, **options):
        return {config._prefix or "base_model": AutoModel(config), **self._head(config)}

    def _head(self, config):
        return {}

    @property
    def base_model(self):
        return vars(self)[self.config._prefix or "base_model"]

    def forward(self, input_ids=None, attention_mask=None, *rest, labels=None, **options):
        if len(rest) > 2 or _has_other_labels(options):
            return primitive.unknown("unmodelled", "these arguments of a pretrained model")
        base = self._base(input_ids, attention_mask, {**options, "return_dict": True})
        return self._returned(self._finish(base, labels, options), options)

    def _base(self, input_ids, attention_mask, options):
        if self.config._body is None:
            return _OpenOutput(last_hidden_state=self._any_states(input_ids, options))
        return self.base_model(input_ids, attention_mask, **options)

    def _any_states(self, input_ids, options):
        return self._embedded(input_ids, options.get("inputs_embeds"))

    def _scored(self, loss, logits, base):
        if isinstance(base, _OpenOutput):
            return _OpenOutput(loss=loss, logits=logits)
        if self.config._body == "decoder":
            return CausalLMOutputWithPast(
                loss, logits, base.past_key_values, base.hidden_states, base.attentions
            )
        return SequenceClassifierOutput(loss, logits, base.hidden_states, base.attentions)

    def _over_vocabulary(self, states):
        if "lm_head" in vars(self):
            return self.lm_head(states)
        return states.new_empty((*states.shape[:-1], self.config.vocab_size))

def _has_other_labels(options):
    """Older versions took labels under these names, and gave a loss for them."""
    return "lm_labels" in options or "masked_lm_labels" in options

def _token_loss(logits, labels):
    return None if labels is None else functional.cross_entropy(logits.flatten(0, -2), labels.flatten())

class AutoModelForSequenceClassification(_Headed):
    def _head(self, config):
        # Other families have a head of several layers, which takes all the states.
        if (
            config.model_type not in ("bert", "distilbert", "albert", "deberta-v2", "vit", "gpt2", "llama")
            or config._body is None
        ):
            return {}
        name = "score" if config._body == "decoder" else "classifier"
        return {name: nn.Linear(config.hidden_size, config.num_labels, bias=name != "score"), "_name": name}

    def _saved_rows(self):
        ends = (self._name,) if "_name" in vars(self) else ("classifier.out_proj", "classifier.1")
        return {**super()._saved_rows(), **{f".{end}.weight": self.config.num_labels for end in ends}}

    def _logits(self, states):
        if "_name" in vars(self):
            return getattr(self, self._name)(states[:, 0])
        if "classifier" in vars(self) or "score" in vars(self) or self._is_opened:
            return primitive.unknown("unmodelled", "a head of this family that the program has changed")
        return states.new_empty((states.shape[0], self.config.num_labels))

    def _base(self, input_ids, attention_mask, options):
        if self.config._body != "encoder-decoder":
            return super()._base(input_ids, attention_mask, options)
        return _OpenOutput(last_hidden_state=self._embedded(input_ids))

    def _finish(self, base, labels, options):
        logits = self._logits(base.last_hidden_state)
        return self._scored(None if labels is None else self._loss(logits, labels), logits, base)

    def _loss(self, logits, labels):
        problem, classes = self.config.problem_type, vars(self).get("num_labels", self.config.num_labels)
        if (
            primitive.sort(labels) != "tensor"
            or not primitive.is_known(torch._dtype_name(labels.dtype))
            or not primitive.is_known(classes)
        ):
            return logits.new_empty(())
        if problem is None:
            is_single = labels.dtype in (torch.int64, torch.int32)
            problem = (
                "regression" if classes == 1 else "single_label_classification" if is_single else problem
            )
        if problem == "regression":
            return functional.mse_loss(logits.squeeze(), labels.squeeze())
        if problem == "single_label_classification":
            return functional.cross_entropy(logits.view(-1, classes), labels.view(-1))
        return functional.binary_cross_entropy_with_logits(logits, labels)

class AutoModelForImageClassification(AutoModelForSequenceClassification):
    def forward(self, pixel_values=None, *rest, labels=None, **options):
        if rest:
            return primitive.unknown("unmodelled", "so many positional arguments of a pretrained model")
        return super().forward(pixel_values, labels=labels, **options)

    def _any_states(self, first, options):
        first = options.get("input_values") if first is None else first
        return torch.empty((first.shape[0], primitive.some_int), dtype=self._dtype)

AutoModelForAudioClassification = AutoModelForImageClassification

class AutoModelForTokenClassification(_Headed):
    def _head(self, config):
        return {"classifier": nn.Linear(config.hidden_size, config.num_labels)}

    def _saved_rows(self):
        return {**super()._saved_rows(), ".classifier.weight": self.config.num_labels}

    def _finish(self, base, labels, options):
        logits = self.classifier(base.last_hidden_state)
        return self._scored(_token_loss(logits, labels), logits, base)

class AutoModelForQuestionAnswering(_Headed):
    def _finish(self, base, labels, options):
        logits = base.last_hidden_state[:, :, 0]
        loss = None if options.get("start_positions") is None else logits.new_empty(())
        if isinstance(base, _OpenOutput):
            return _OpenOutput(loss=loss, start_logits=logits, end_logits=logits)
        return QuestionAnsweringModelOutput(loss, logits, logits, base.hidden_states, base.attentions)

class AutoModelForMaskedLM(_Headed):
    def _finish(self, base, labels, options):
        logits = self._over_vocabulary(base.last_hidden_state)
        return self._scored(_token_loss(logits, labels), logits, base)

class AutoModelForCausalLM(_Headed):
    def _finish(self, base, labels, options):
        states, kept = base.last_hidden_state, options.get("logits_to_keep", 0)
        logits = self._over_vocabulary(
            states[:, -kept:] if primitive.sort(kept) == "int" else states[:, kept]
        )
        return self._scored(_token_loss(logits.float(), labels), logits, base)

class AutoModelForSeq2SeqLM(_Headed):
    def _parts(self, config, **options):
        return {}

    def forward(
        self, input_ids=None, attention_mask=None, decoder_input_ids=None, *rest, labels=None, **options
    ):
        targets = labels if decoder_input_ids is None else decoder_input_ids
        if targets is None or rest or _has_other_labels(options):
            return primitive.unknown("unmodelled", "an encoder and decoder on these inputs")
        logits = self._over_vocabulary(self._embedded(targets))
        return self._returned(_OpenOutput(loss=_token_loss(logits, labels), logits=logits), options)

AutoModelForSpeechSeq2Seq = AutoModelForSeq2SeqLM

class AutoModelForCTC(_Headed):
    def _any_states(self, first, options):
        first = options.get("input_values") if first is None else first
        return torch.empty((first.shape[0], primitive.dynamic, primitive.some_int), dtype=self._dtype)

    def _finish(self, base, labels, options):
        logits = self._over_vocabulary(base.last_hidden_state)
        return self._scored(None if labels is None else torch.empty(()), logits, base)
