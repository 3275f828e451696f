import copy

import primitive
import torch
from torch.nn import _Wrapper
from torch.optim.lr_scheduler import LRScheduler

class AveragedModel(_Wrapper):
    update_parameters = primitive.nothing

    def __init__(self, model, *args, **options):
        super().__init__(copy.deepcopy(model))
        self.register_buffer("n_averaged", torch.tensor(0))

class SWALR(LRScheduler): ...

update_bn = primitive.nothing
get_ema_multi_avg_fn = primitive.nothing
get_ema_avg_fn = primitive.nothing
