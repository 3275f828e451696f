"""`compile`, `fit` and their kin. A step runs once for a full batch and once for a short last one."""

import keras
import primitive
import tensorflow
from keras import _first, _is_none, _leaves, _outside_graph, _structure
from keras.utils import unpack_x_y_sample_weight

class _Trainer:
    optimizer = None
    loss = None
    stop_training = False
    run_eagerly = False
    jit_compile = False
    _listed_metrics = None

    def compile(self, optimizer="rmsprop", loss=None, *rest, metrics=None, weighted_metrics=None, **options):
        if len(rest) > 0 and metrics is None:
            metrics = rest[0]
        self.optimizer = keras.optimizers.get(optimizer)
        self.loss = loss
        self._listed_metrics = _leaves((metrics or (), weighted_metrics or ()))
        self.compiled_metrics = _CompiledMetrics(self._listed_metrics)

    def compiled_loss(self, y_true, y_pred, sample_weight=None, regularization_losses=None):
        if not _is_none(self.loss) and not _is_none(y_true):
            for loss, target, output in _loss_terms(self.loss, y_true, y_pred):
                keras.losses._apply(loss, target, output)
        return keras._filled(())

    def compute_loss(self, x=None, y=None, y_pred=None, sample_weight=None, *rest, **options):
        return self.compiled_loss(y, y_pred, sample_weight)

    def compute_metrics(self, x, y, y_pred, sample_weight=None):
        if self._listed_metrics:
            self.compiled_metrics.update_state(y, y_pred)
        return self.get_metrics_result()

    def get_metrics_result(self):
        return {"loss": keras._filled(()), primitive.some_text: keras._filled(())}

    @property
    def metrics(self):
        return [
            keras.metrics.Mean(name="loss"),
            *primitive.any_of((_CompiledMetrics(self._listed_metrics or ()),)),
        ]

    @property
    def metrics_names(self):
        return [*primitive.each(primitive.some_text, primitive.some_int)]

    @property
    def distribute_strategy(self):
        return tensorflow.distribute.get_strategy()

    _distribution_strategy = distribute_strategy

    def train_step(self, data):
        x, y, sample_weight = unpack_x_y_sample_weight(data)
        y_pred = self(x, training=True)
        self.compute_loss(x, y, y_pred, sample_weight)
        return self.compute_metrics(x, y, y_pred, sample_weight)

    def test_step(self, data):
        x, y, sample_weight = unpack_x_y_sample_weight(data)
        y_pred = self(x, training=False)
        self.compute_loss(x, y, y_pred, sample_weight)
        return self.compute_metrics(x, y, y_pred, sample_weight)

    def predict_step(self, data):
        return self(unpack_x_y_sample_weight(data)[0], training=False)

    def fit(
        self,
        x=None,
        y=None,
        batch_size=None,
        epochs=1,
        verbose="auto",
        callbacks=None,
        validation_split=0.0,
        validation_data=None,
        shuffle=True,
        class_weight=None,
        sample_weight=None,
        *rest,
        steps_per_epoch=None,
        validation_steps=None,
        validation_batch_size=None,
        **options,
    ):
        data = _packed(x, y, sample_weight)
        validation_batch_size = validation_batch_size or batch_size
        if _is_none(validation_data) and validation_split and not _is_stream(x):
            data = _as_tensors(data)
            total = _count(data)
            kept = int(total * (1.0 - validation_split)) if primitive.is_known(total) else total
            _outside_graph(_run_batches, self.train_step, data, kept, batch_size, steps_per_epoch)
            _outside_graph(
                _run_batches, self.test_step, data, total - kept, validation_batch_size, validation_steps
            )
        else:
            _outside_graph(_run_steps, self.train_step, data, x, batch_size, steps_per_epoch)
        if primitive.sort(validation_data) in ("tuple", "list"):
            held = _packed(*validation_data)
            _outside_graph(
                _run_steps, self.test_step, held, validation_data[0], validation_batch_size, validation_steps
            )
        elif not _is_none(validation_data):
            _outside_graph(_run_steps, self.test_step, validation_data, validation_data, None)
        for callback in callbacks or ():
            if primitive.sort(callback) == "object":
                callback._follow(self)
        self.history = keras.callbacks.History()
        return self.history

    def evaluate(self, x=None, y=None, batch_size=None, verbose="auto", sample_weight=None, *rest, **options):
        _outside_graph(_run_steps, self.test_step, _packed(x, y, sample_weight), x, batch_size)
        return self._step_figures(options)

    def predict(self, x, batch_size=None, *rest, **options):
        outputs, batch, total = _outside_graph(_run_steps, self.predict_step, _packed(x), x, batch_size)
        return _structure(_collected, outputs, batch, total)

    def train_on_batch(self, x, y=None, sample_weight=None, *rest, **options):
        _outside_graph(self.train_step, _as_tensors(_packed(x, y, sample_weight)))
        return self._step_figures(options)

    def test_on_batch(self, x, y=None, sample_weight=None, *rest, **options):
        _outside_graph(self.test_step, _as_tensors(_packed(x, y, sample_weight)))
        return self._step_figures(options)

    def predict_on_batch(self, x):
        return _structure(_as_array, _outside_graph(self.predict_step, _as_tensors(_packed(x))))

    def fit_generator(self, generator, *rest, validation_data=None, callbacks=None, **options):
        return self.fit(generator, validation_data=validation_data, callbacks=callbacks)

    def evaluate_generator(self, generator, *rest, **options):
        return self.evaluate(generator)

    def predict_generator(self, generator, *rest, **options):
        return self.predict(generator)

    def _step_figures(self, options):
        if options.get("return_dict"):
            return {"loss": primitive.some_float, primitive.some_text: primitive.some_float}
        several = [*primitive.each(primitive.some_float, primitive.some_int)]
        if self._listed_metrics or (self._graph_nodes is not None and len(self.outputs) > 1):
            return several
        if keras._is_own(type(self).call) and keras._is_own(type(self).test_step):
            return primitive.some_float
        return primitive.either(primitive.some_float, several)

    reset_metrics = primitive.nothing

class _CompiledMetrics(keras.metrics.Metric):
    name = "compile_metrics"

    def __init__(self, metrics):
        self.metrics = metrics

    def update_state(self, y_true, y_pred=None, sample_weight=None):
        if primitive.sort(y_true) == "tensor" and primitive.sort(y_pred) == "tensor":
            for metric in self.metrics:
                if primitive.sort(metric) == "object" and isinstance(metric, keras.metrics.Metric):
                    metric.update_state(keras.losses._as_target(y_true, y_pred, y_true), y_pred)
                    metric.result()
                elif primitive.sort(metric) in ("function", "method") and not keras._is_own(metric):
                    keras.losses._call_function(metric, y_true, y_pred)

def _loss_terms(loss, targets, outputs):
    """Each loss with its target and output, as far as it is certain which go together."""
    if primitive.sort(outputs) == "dict":
        if primitive.sort(targets) != "dict":
            return ()
        losses = loss if primitive.sort(loss) == "dict" else dict.fromkeys(outputs, loss)
        return [
            (losses[name], targets[name], outputs[name])
            for name in losses
            if name in targets and name in outputs
        ]
    outputs = _leaves(outputs)
    if (primitive.sort(loss) == "dict" or primitive.sort(targets) == "dict") and len(outputs) > 1:
        return ()
    targets, losses = _leaves(targets), _leaves(loss)
    if len(targets) != len(outputs):
        return ()
    return zip(losses * len(outputs) if len(losses) == 1 else losses, targets, outputs)

def _packed(x, y=None, sample_weight=None):
    if _is_none(y):
        return (x,) if primitive.sort(x) in ("list", "tuple") else x
    return (x, y) if _is_none(sample_weight) else (x, y, sample_weight)

def _is_stream(x):
    """Whether x gives batches, instead of being samples that have to be cut into them."""
    sort = primitive.sort(x)
    return sort == "object" or sort == "wrapped" or (sort == "tuple" and not primitive.is_known(len(x)))

def _as_tensors(x):
    sort = primitive.sort(x)
    if sort == "dict":
        return {key: _as_tensors(item) for key, item in x.items()}
    if sort == "tuple" or (
        sort == "list" and primitive.sort(_first(x)) not in ("int", "float", "bool", "text")
    ):
        items = [_as_tensors(item) for item in x]
        return items if sort == "list" else primitive.items(items)
    return None if _is_none(x) else keras._autocast(keras._like(x), "float32")

def _count(data):
    leaves = _leaves(data)
    for other in leaves[1:]:
        keras._sample_counts(leaves[0], other)
    return keras._shape(leaves[0], 0)

def _run_steps(step, data, source, batch_size, steps=None):
    """What step gives for a full batch, the size of that batch, and the number of all samples."""
    if primitive.sort(data) == "opaque":
        return step(data), None, primitive.some_int
    if not _is_stream(source):
        data = _as_tensors(data)
        return _run_batches(step, data, _count(data), batch_size, steps)
    outputs = primitive.absent
    for batch in source:
        outputs = step(_structure(_as_tensor, batch))
    return primitive.present(outputs), None, primitive.dynamic

def _run_batches(step, data, total, batch_size, steps):
    size = batch_size or (32 if steps is None else primitive.dynamic)
    if primitive.is_known(total) and primitive.is_known(size) and primitive.is_known(total < size):
        size, short = min(size, total), total % size if total > size else 0
    else:
        size, short = primitive.dynamic, 0
    outputs = step(_structure(keras._batch, data, size))
    # A fixed number of steps may end before the short batch.
    if short and steps is None:
        step(_structure(keras._batch, data, short))
    return outputs, size, total

def _as_tensor(x):
    if primitive.sort(x) == "tensor" and tensorflow.is_tensor(x):
        return x
    return keras._autocast(keras._like(x), "float32")

def _as_array(x):
    return keras._like(x).numpy()

def _collected(x, batch, total):
    rows = keras._shape(x, 0) if keras._rank(x) != 0 else None
    return keras._collected(x, total if rows == batch or not primitive.is_known(rows) else primitive.dynamic)
