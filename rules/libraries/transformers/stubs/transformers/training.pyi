"""The Trainer runs the model on its batches once, on one device. Callbacks and metrics are not run."""

import dataclasses
from builtins import _path_of, _store

import primitive
import torch
from torch.utils.data import DataLoader
from transformers import BatchEncoding, _stacked
from tyro import _default_of, _options

def _labelled(batch):
    return BatchEncoding(
        {"labels" if name in ("label", "label_ids") else name: value for name, value in batch.items()}
    )

def default_data_collator(features, return_tensors="pt"):
    sample = features[primitive.dynamic]
    kept = {name: value for name, value in sample.items() if primitive.sort(value) not in ("text", "none")}
    return {
        **_labelled({name: _stacked(value, len(features), return_tensors) for name, value in kept.items()})
    }

class DefaultDataCollator:
    def __init__(self, return_tensors="pt"):
        self.return_tensors = return_tensors

    def __call__(self, features):
        return default_data_collator(features, self.return_tensors)

class DataCollatorWithPadding:
    def __init__(self, tokenizer, padding=True, max_length=None, *rest, return_tensors="pt", **options):
        primitive.set_fields(self, tokenizer=tokenizer, _options=(padding, max_length, return_tensors))

    def __call__(self, features):
        return _labelled(self.tokenizer.pad(features, *self._options))

class DataCollatorForTokenClassification(DataCollatorWithPadding):
    def __call__(self, features):
        batch = super().__call__(features)
        batch["labels"] = batch["input_ids"]
        return batch

class DataCollatorForLanguageModeling(DataCollatorForTokenClassification):
    def __init__(self, tokenizer, *rest, return_tensors="pt", **options):
        super().__init__(tokenizer, return_tensors=return_tensors)

class DataCollatorForSeq2Seq(DataCollatorForTokenClassification):
    def __init__(self, tokenizer, model=None, *rest, return_tensors="pt", **options):
        super().__init__(tokenizer, return_tensors=return_tensors)

def get_scheduler(*rest, **options):
    return primitive.inert

class TrainingArguments:
    per_device_train_batch_size = per_device_eval_batch_size = 8
    fp16 = bf16 = do_train = do_eval = do_predict = False
    remove_unused_columns = True
    seed = 42
    gradient_accumulation_steps = 1
    local_rank = n_gpu = primitive.some_int

    def __init__(self, output_dir=None, **options):
        primitive.set_fields(self, output_dir=output_dir, **options)

    @property
    def device(self):
        return torch.get_default_device()

Seq2SeqTrainingArguments = TrainingArguments

class TrainerCallback: ...

class Trainer:
    save_state = log_metrics = save_metrics = push_to_hub = add_callback = log = primitive.nothing

    def save_model(self, output_dir=None, *rest, **options):
        _store(output_dir or self.args.output_dir)

    def __init__(
        self,
        model=None,
        args=None,
        data_collator=None,
        train_dataset=None,
        eval_dataset=None,
        *rest,
        **options,
    ):
        tokenizer = options.get("processing_class") or options.get("tokenizer")
        pads = primitive.sort(tokenizer) == "object"
        primitive.set_fields(
            self,
            model=options["model_init"]() if model is None else model,
            args=args or TrainingArguments(),
            data_collator=data_collator
            or (DataCollatorWithPadding(tokenizer) if pads else default_data_collator),
            train_dataset=train_dataset,
            eval_dataset=eval_dataset,
        )

    def compute_loss(self, model, inputs, return_outputs=False, num_items_in_batch=None):
        outputs = model(**inputs)
        loss = outputs[0] if primitive.sort(outputs) in ("tuple", "tensor") else outputs["loss"]
        return (loss, outputs) if return_outputs else loss

    def _collate(self, features):
        forward = primitive.special(self.model, "forward")
        if not self.args.remove_unused_columns or not primitive.is_own(forward):
            return self.data_collator(features)
        taken = [
            "label",
            "label_ids",
            *[name for name, _, _ in primitive.parameters(primitive.part(forward, 0))],
        ]
        sample = {name: value for name, value in features[primitive.dynamic].items() if name in taken}
        return self.data_collator([*primitive.each(sample, len(features))])

    def _run(self, dataset, size):
        dtype = torch.bfloat16 if self.args.bf16 else torch.float16
        for batch in DataLoader(dataset, size, True, collate_fn=self._collate):
            with torch.autocast("cuda", dtype, self.args.fp16 or self.args.bf16):
                self.compute_loss(self.model, batch)
        return primitive.unknown("data", "the figures of a Trainer")

    def train(self, *rest, **options):
        self.model.train()
        return self._run(self.train_dataset, self.args.per_device_train_batch_size)

    def evaluate(self, eval_dataset=None, *rest, **options):
        self.model.eval()
        return self._run(
            self.eval_dataset if eval_dataset is None else eval_dataset, self.args.per_device_eval_batch_size
        )

    def predict(self, test_dataset, *rest, **options):
        return Trainer.evaluate(self, test_dataset)

Seq2SeqTrainer = Trainer

class HfArgumentParser:
    def __init__(self, dataclass_types, **options):
        self.classes = (dataclass_types,) if primitive.sort(dataclass_types) == "class" else dataclass_types

    def parse_args_into_dataclasses(self, args=None, return_remaining_strings=False, **options):
        records = [cls(**_options(_defaults(cls), args)) for cls in self.classes]
        return (*records, []) if return_remaining_strings else (*records,)

    def parse_dict(self, args, allow_extra_keys=False):
        if primitive.sort(args) == "opaque":
            return primitive.each(args, len(self.classes))
        return (
            *[
                cls(**{name: args[name] for name, _ in _defaults(cls) if name in args})
                for cls in self.classes
            ],
        )

    def parse_json_file(self, json_file, allow_extra_keys=False):
        return self.parse_dict(primitive.read(_path_of(json_file), "json"))

    def parse_yaml_file(self, yaml_file, allow_extra_keys=False):
        return self.parse_dict(primitive.read(_path_of(yaml_file), "yaml"))

def _defaults(cls):
    own = (
        [(one.name, _default_of(one)) for one in dataclasses.fields(cls) if one.init]
        if dataclasses.is_dataclass(cls)
        else []
    )
    if primitive.is_own(cls):
        return own
    names = (
        "per_device_train_batch_size",
        "per_device_eval_batch_size",
        "fp16",
        "bf16",
        "do_train",
        "do_eval",
        "do_predict",
    )
    return [("output_dir", primitive.some_text), *[(name, getattr(cls, name)) for name in names]]
