"""tf.estimator, which calls the model function on a batch of the input function."""

import primitive
import tensorflow as tf

class EstimatorSpec:
    def __init__(
        self, mode, predictions=None, loss=None, train_op=None, eval_metric_ops=None, *rest, **options
    ):
        self.mode = mode
        self.predictions = predictions
        self.loss = loss
        self.train_op = train_op
        self.eval_metric_ops = eval_metric_ops

def _call_by_name(function, offered):
    if primitive.sort(function) != "function":
        return function(**{name: offered[name] for name in ("features", "labels", "mode") if name in offered})
    return function(
        **{name: offered[name] for name, _, _ in primitive.parameters(function) if name in offered}
    )

class Estimator:
    def __init__(self, model_fn, model_dir=None, config=None, params=None, warm_start_from=None):
        self._model_fn = model_fn
        self.model_dir = model_dir
        self.config = config
        self.params = {} if params is None else params

    def _run(self, input_fn, mode):
        batch = _call_by_name(input_fn, {"params": self.params, "config": self.config})
        if primitive.sort(batch) == "object" and isinstance(batch, tf.data.Dataset):
            batch = batch.make_one_shot_iterator().get_next()
        features, labels = batch if primitive.sort(batch) == "tuple" else (batch, None)
        offered = {
            "features": features,
            "labels": labels,
            "mode": mode,
            "params": self.params,
            "config": self.config,
        }
        return _call_by_name(self._model_fn, offered)

    def train(self, input_fn, *rest, **options):
        self._run(input_fn, "train")
        return self

    def evaluate(self, input_fn, *rest, **options):
        spec = self._run(input_fn, "eval")
        return {name: primitive.some_float for name in ("loss", "global_step", *(spec.eval_metric_ops or ()))}

    def predict(self, input_fn, *rest, **options):
        predictions = self._run(input_fn, "infer").predictions
        return primitive.stream((tf.nest._map(lambda x: tf._element(x).numpy(), predictions),), ())

class TrainSpec:
    def __init__(self, input_fn, *rest, **options):
        self.input_fn = input_fn

EvalSpec = TrainSpec

def train_and_evaluate(estimator, train_spec, eval_spec):
    return estimator.train(train_spec.input_fn).evaluate(eval_spec.input_fn), []
