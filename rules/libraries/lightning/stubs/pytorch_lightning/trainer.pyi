"""One epoch of each loop, on one device. Callbacks are not run."""

import primitive
import torch

class Trainer:
    save_checkpoint = primitive.nothing
    logger = checkpoint_callback = callback_metrics = logged_metrics = primitive.inert
    world_size = num_devices = 1
    is_global_zero = True
    current_epoch = global_step = global_rank = local_rank = primitive.dynamic

    def __init__(self, *rest, precision=None, max_epochs=None, **options):
        primitive.set_fields(self, precision=precision, max_epochs=max_epochs, datamodule=None)

    def fit(self, model, train_dataloaders=None, val_dataloaders=None, datamodule=None, **options):
        training, source = self._start(model, train_dataloaders, datamodule, "fit")
        model.configure_optimizers()
        model.on_fit_start()
        model.on_train_start()
        model.on_train_epoch_start()
        self._run(model.training_step, source.train_dataloader() if training is None else training, source)
        self._validate(model, source.val_dataloader() if val_dataloaders is None else val_dataloaders, source)
        model.train()
        model.on_train_epoch_end()

    def validate(self, model=None, dataloaders=None, *rest, datamodule=None, **options):
        loader, source = self._start(model, dataloaders, datamodule, "validate")
        self._validate(self.model, source.val_dataloader() if loader is None else loader, source)
        return primitive.unknown("data", "the figures that a model logged")

    def test(self, model=None, dataloaders=None, *rest, datamodule=None, **options):
        loader, source = self._start(model, dataloaders, datamodule, "test")
        self.model.eval()
        self.model.on_test_epoch_start()
        self._run(self.model.test_step, source.test_dataloader() if loader is None else loader, source)
        self.model.on_test_epoch_end()
        return primitive.unknown("data", "the figures that a model logged")

    def predict(self, model=None, dataloaders=None, datamodule=None, *rest, **options):
        loader, source = self._start(model, dataloaders, datamodule, "predict")
        self.model.eval()
        self._run(self.model.predict_step, source.predict_dataloader() if loader is None else loader, source)
        return primitive.unknown("unmodelled", "the list of predictions")

    def _start(self, model, loader, datamodule, stage):
        """The loader that was given, if any, and the object whose hooks give the others."""
        if primitive.sort(loader) == "object" and hasattr(loader, "train_dataloader"):
            loader, datamodule = None, loader
        if model is not None:
            self.model = model
        if datamodule is not None:
            self.datamodule, datamodule.trainer = datamodule, self
            datamodule.prepare_data()
            datamodule.setup(stage)
        self.model.trainer = self
        self.model.prepare_data()
        self.model.setup(stage)
        self.model.configure_model()
        return loader, self.model if self.datamodule is None else self.datamodule

    def _validate(self, model, loader, source):
        if loader is not None:
            model.eval()
            model.on_validation_epoch_start()
            self._run(model.validation_step, loader, source)
            model.on_validation_epoch_end()

    def _run(self, step, loader, source):
        if primitive.sort(loader) in ("list", "tuple", "dict"):
            primitive.unknown("unmodelled", "a Trainer with several loaders")
        elif self.precision in (None, 32, "32", "32-true"):
            _steps(step, loader, source)
        elif self.precision in (16, "16", "16-mixed", "bf16", "bf16-mixed"):
            with torch.autocast("cuda", torch.bfloat16 if "bf" in str(self.precision) else torch.float16):
                _steps(step, loader, source)
        else:
            primitive.unknown("unmodelled", "a Trainer that casts the model and its batches")

def _steps(step, loader, source):
    # A step takes the batch, and may go on to take its index and that of an optimizer or loader.
    function = primitive.part(step, 0) if primitive.sort(step) == "method" else None
    if function is None or function is primitive.nothing:
        return
    wanted = [name for name, kind, default in primitive.parameters(function) if default is primitive.absent]
    for batch in loader:
        batch = source.on_after_batch_transfer(source.on_before_batch_transfer(batch, 0), 0)
        step(batch, *[primitive.dynamic for _ in wanted[2:]])
