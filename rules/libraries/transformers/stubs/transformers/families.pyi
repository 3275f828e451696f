"""The classes that name a family as well as a head."""

import transformers

def _of(head, config):
    class Model(head):
        config_class = config

    return Model

BertModel = _of(transformers.AutoModel, transformers.BertConfig)
BertForSequenceClassification = _of(transformers.AutoModelForSequenceClassification, transformers.BertConfig)
BertForTokenClassification = _of(transformers.AutoModelForTokenClassification, transformers.BertConfig)
BertForQuestionAnswering = _of(transformers.AutoModelForQuestionAnswering, transformers.BertConfig)
BertForMaskedLM = _of(transformers.AutoModelForMaskedLM, transformers.BertConfig)
RobertaModel = _of(transformers.AutoModel, transformers.RobertaConfig)
RobertaForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.RobertaConfig
)
RobertaForTokenClassification = _of(transformers.AutoModelForTokenClassification, transformers.RobertaConfig)
RobertaForQuestionAnswering = _of(transformers.AutoModelForQuestionAnswering, transformers.RobertaConfig)
RobertaForMaskedLM = _of(transformers.AutoModelForMaskedLM, transformers.RobertaConfig)
DistilBertModel = _of(transformers.AutoModel, transformers.DistilBertConfig)
DistilBertForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.DistilBertConfig
)
DistilBertForTokenClassification = _of(
    transformers.AutoModelForTokenClassification, transformers.DistilBertConfig
)
DistilBertForQuestionAnswering = _of(
    transformers.AutoModelForQuestionAnswering, transformers.DistilBertConfig
)
DistilBertForMaskedLM = _of(transformers.AutoModelForMaskedLM, transformers.DistilBertConfig)
XLMRobertaModel = _of(transformers.AutoModel, transformers.XLMRobertaConfig)
XLMRobertaForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.XLMRobertaConfig
)
XLMRobertaForTokenClassification = _of(
    transformers.AutoModelForTokenClassification, transformers.XLMRobertaConfig
)
AlbertModel = _of(transformers.AutoModel, transformers.AlbertConfig)
AlbertForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.AlbertConfig
)
ElectraModel = _of(transformers.AutoModel, transformers.ElectraConfig)
ElectraForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.ElectraConfig
)
DebertaV2Model = _of(transformers.AutoModel, transformers.DebertaV2Config)
DebertaV2ForSequenceClassification = _of(
    transformers.AutoModelForSequenceClassification, transformers.DebertaV2Config
)
GPT2Model = _of(transformers.AutoModel, transformers.GPT2Config)
GPT2LMHeadModel = _of(transformers.AutoModelForCausalLM, transformers.GPT2Config)
GPT2ForSequenceClassification = _of(transformers.AutoModelForSequenceClassification, transformers.GPT2Config)
LlamaModel = _of(transformers.AutoModel, transformers.LlamaConfig)
LlamaForCausalLM = _of(transformers.AutoModelForCausalLM, transformers.LlamaConfig)
T5Model = _of(transformers.AutoModel, transformers.T5Config)
T5ForConditionalGeneration = _of(transformers.AutoModelForSeq2SeqLM, transformers.T5Config)
BartModel = _of(transformers.AutoModel, transformers.BartConfig)
BartForConditionalGeneration = _of(transformers.AutoModelForSeq2SeqLM, transformers.BartConfig)
WhisperForConditionalGeneration = _of(transformers.AutoModelForSeq2SeqLM, transformers.WhisperConfig)
ViTModel = _of(transformers.AutoModel, transformers.ViTConfig)
ViTForImageClassification = _of(transformers.AutoModelForImageClassification, transformers.ViTConfig)
Dinov2Model = _of(transformers.AutoModel, transformers.Dinov2Config)
ResNetModel = _of(transformers.AutoModel, transformers.ResNetConfig)
ResNetForImageClassification = _of(transformers.AutoModelForImageClassification, transformers.ResNetConfig)
Wav2Vec2Model = _of(transformers.AutoModel, transformers.Wav2Vec2Config)
Wav2Vec2ForCTC = _of(transformers.AutoModelForCTC, transformers.Wav2Vec2Config)
BertPreTrainedModel = _of(transformers.PreTrainedModel, transformers.BertConfig)
RobertaPreTrainedModel = _of(transformers.PreTrainedModel, transformers.RobertaConfig)
