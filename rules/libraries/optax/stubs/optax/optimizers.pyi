"""An update has the shapes of the gradients. What a state holds is not followed."""

import jax
import primitive

class _State: ...

class _Transformation:
    def init(self, params):
        return _State()

    def update(self, updates, state, params=None, **options):
        return updates, state

def sgd(*settings, **options):
    return _Transformation()

adam = adamw = adagrad = adafactor = rmsprop = lamb = lion = radam = chain = MultiSteps = sgd
clip = clip_by_global_norm = scale = scale_by_adam = scale_by_schedule = add_decayed_weights = sgd

def apply_updates(params, updates):
    return params

def global_norm(updates):
    return jax.numpy.zeros((), "float32")

def constant_schedule(*settings, **options):
    return lambda step: primitive.some_float

linear_schedule = cosine_decay_schedule = warmup_cosine_decay_schedule = exponential_decay = constant_schedule
join_schedules = piecewise_constant_schedule = constant_schedule
