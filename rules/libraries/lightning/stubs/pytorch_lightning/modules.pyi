import primitive
import torch

class _Settings:
    """`hparams`, whose entries are attributes too."""

    def __init__(self, entries):
        vars(self).update(entries)

    def __getitem__(self, name):
        return getattr(self, name)

    def __contains__(self, name):
        return hasattr(self, name)

    def get(self, name, default=None):
        return getattr(self, name, default)

class _Hooks:
    prepare_data = setup = train_dataloader = val_dataloader = primitive.nothing
    test_dataloader = predict_dataloader = primitive.nothing

    # Lightning reads the constructor's arguments from the stack; here they are kept beforehand.
    def __new__(cls, *args, **kwargs):
        made = primitive.new_object(cls)
        primitive.set_fields(made, _given=(args, kwargs))
        return made

    def save_hyperparameters(self, *chosen, **options):
        if len(chosen) == 1 and primitive.sort(chosen[0]) != "text":
            self._hparams = _Settings(chosen[0] if isinstance(chosen[0], dict) else vars(chosen[0]))
            return
        args, kwargs = self._given
        formals = primitive.parameters(type(self).__init__)[1:]
        entries = {name: default for name, _, default in formals if default is not primitive.absent}
        entries.update(zip([name for name, kind, _ in formals if kind == "either"], args))
        self._hparams = _Settings({**entries, **kwargs})

    @property
    def hparams(self):
        return self._hparams

    def on_before_batch_transfer(self, batch, dataloader_idx):
        return batch

    on_after_batch_transfer = on_before_batch_transfer

class LightningDataModule(_Hooks):
    trainer = None

class LightningModule(_Hooks, torch.nn.Module):
    log = log_dict = print = unfreeze = manual_backward = primitive.nothing

    def freeze(self): ...
    toggle_optimizer = untoggle_optimizer = configure_optimizers = configure_model = primitive.nothing
    validation_step = test_step = on_fit_start = on_train_start = primitive.nothing
    on_train_epoch_start = on_train_epoch_end = primitive.nothing
    on_validation_epoch_start = on_validation_epoch_end = primitive.nothing
    on_test_epoch_start = on_test_epoch_end = primitive.nothing
    logger = primitive.inert
    current_epoch = global_step = global_rank = local_rank = primitive.dynamic

    def __init__(self, *args, **kwargs):
        self.training = True

    @property
    def device(self):
        return torch.get_default_device()

    def predict_step(self, batch, batch_idx=0):
        return self(batch)

    @classmethod
    def load_from_checkpoint(cls, *source, **options):
        return torch._unknown_checkpoint()

class Callback: ...

def seed_everything(seed=None, *rest, **options):
    return primitive.some_int
