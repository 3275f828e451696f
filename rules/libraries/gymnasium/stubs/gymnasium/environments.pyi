"""The classic control tasks. Any other environment is unknown."""

import primitive
from gymnasium.spaces import Box, Discrete

def _spaces(name):
    """The size of an observation, and the space of actions."""
    if name == "CartPole":
        return 4, Discrete(2)
    if name == "Acrobot":
        return 6, Discrete(3)
    if name == "MountainCar":
        return 2, Discrete(3)
    if name == "MountainCarContinuous":
        return 2, Box(-1, 1, (1,))
    if name == "Pendulum":
        return 3, Box(-2, 2, (1,))
    return None

class _Task:
    close = primitive.nothing

    def __init__(self, size, actions):
        primitive.set_fields(self, observation_space=Box(0, 1, (size,)), action_space=actions)

    @property
    def unwrapped(self):
        return self

    def reset(self, **options):
        return self.observation_space.sample(), _information()

    def step(self, action):
        observation = self.observation_space.sample()
        return observation, primitive.some_float, primitive.some_bool, primitive.some_bool, _information()

def _information():
    return primitive.unknown("data", "what an environment tells besides its observation")

def make(id, *rest, **options):
    spaces = _spaces(id.partition("-")[0]) if primitive.is_known(id) else None
    if spaces is None:
        return primitive.unknown("unmodelled", "an environment that is no classic control task")
    return _Task(*spaces)
