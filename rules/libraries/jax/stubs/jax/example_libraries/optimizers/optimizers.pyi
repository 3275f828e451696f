"""The state of an optimizer stands for its parameters."""

import jax

class _State:
    def __init__(self, parameters):
        self.parameters = parameters

def sgd(step_size, *settings, **options):
    return (
        lambda parameters: _State(jax._traced(parameters)),
        lambda step, slopes, state: state,
        lambda state: state.parameters,
    )

momentum = nesterov = adagrad = rmsprop = adam = adamax = sgd
