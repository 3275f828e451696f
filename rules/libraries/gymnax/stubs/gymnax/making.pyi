"""The environments of classic control. What their states and settings hold is not followed."""

import jax
import primitive
from gymnax.environments.spaces import Box, Discrete

# The length of an observation, and the number of actions, or None for one that is continuous.
_SIZES = {
    "CartPole-v1": (4, 2),
    "Acrobot-v1": (6, 3),
    "MountainCar-v0": (2, 3),
    "MountainCarContinuous-v0": (2, None),
    "Pendulum-v1": (3, None),
}

class _Record:
    def __getattr__(self, name):
        return primitive.unknown("unmodelled", "the state or settings of an environment")

class _Environment:
    def __init__(self, observed, actions):
        self._observed, self._actions, self.default_params = observed, actions, _Record()

    def observation_space(self, params=None):
        return Box(primitive.some_float, primitive.some_float, (self._observed,))

    def action_space(self, params=None):
        return (
            Discrete(self._actions)
            if self._actions
            else Box(primitive.some_float, primitive.some_float, (1,))
        )

    def reset(self, key, params=None):
        return jax._sample(self._observed, "float32"), _Record()

    def step(self, key, state, action, params=None):
        number = jax._sample((), "float32")
        return self.reset(key)[0], state, number, jax._sample((), "bool"), {"discount": number}

def make(env_id, **options):
    if not primitive.is_known(env_id) or env_id not in _SIZES:
        return primitive.unknown("unmodelled", "this environment of gymnax")
    environment = _Environment(*_SIZES[env_id])
    return environment, environment.default_params
