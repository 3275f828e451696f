from builtins import _store

import primitive

class Callback:
    model = None

    def __init__(self, *settings, **options): ...
    def set_model(self, model):
        self.model = model

    def _follow(self, model):
        """Calls each hook once, as a run of `fit` would many times."""
        self.set_model(model)
        self.params = {primitive.some_text: primitive.some_int}
        logs = {"loss": primitive.some_float, primitive.some_text: primitive.some_float}
        self.on_train_begin(logs)
        self.on_epoch_begin(primitive.dynamic, logs)
        self.on_train_batch_begin(primitive.dynamic, logs)
        self.on_train_batch_end(primitive.dynamic, logs)
        self.on_epoch_end(primitive.dynamic, logs)
        self.on_train_end(logs)

    def on_train_batch_begin(self, batch, logs=None):
        self.on_batch_begin(batch, logs)

    def on_train_batch_end(self, batch, logs=None):
        self.on_batch_end(batch, logs)

    on_train_begin = on_train_end = on_epoch_begin = on_epoch_end = on_batch_begin = on_batch_end = (
        primitive.nothing
    )
    on_test_begin = on_test_end = on_test_batch_begin = on_test_batch_end = set_params = primitive.nothing

class _Quiet(Callback):
    _follow = primitive.nothing

class ModelCheckpoint(_Quiet):
    def __init__(self, filepath, *rest, **options):
        _store(filepath)

EarlyStopping = TensorBoard = ReduceLROnPlateau = CSVLogger = TerminateOnNaN = _Quiet
ProgbarLogger = BackupAndRestore = RemoteMonitor = SwapEMAWeights = CallbackList = _Quiet

class LambdaCallback(Callback):
    def __init__(self, on_epoch_begin=None, on_epoch_end=None, **hooks):
        for name, hook in {"on_epoch_begin": on_epoch_begin, "on_epoch_end": on_epoch_end, **hooks}.items():
            if hook is not None:
                setattr(self, name, hook)

class LearningRateScheduler(_Quiet): ...

class History(_Quiet):
    def __init__(self):
        values = [*primitive.each(primitive.some_float, primitive.some_int)]
        self.history = {"loss": values, primitive.some_text: values}
        self.epoch = [*primitive.each(primitive.dynamic, primitive.some_int)]
        self.params = {primitive.some_text: primitive.some_int}
