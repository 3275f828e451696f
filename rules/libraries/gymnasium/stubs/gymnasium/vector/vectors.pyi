import numpy
import primitive
from gymnasium import _information

class SyncVectorEnv:
    close = primitive.nothing

    def __init__(self, env_fns, **options):
        makers = (*env_fns,)
        first = makers[0]()
        primitive.set_fields(
            self,
            num_envs=len(makers),
            single_observation_space=first.observation_space,
            single_action_space=first.action_space,
        )

    def _observations(self):
        space = self.single_observation_space
        return numpy.empty((self.num_envs, *space.shape), space.dtype) if _is_array(space) else _information()

    def reset(self, **options):
        return self._observations(), _information()

    def step(self, actions):
        flags = numpy.empty(self.num_envs, bool)
        return self._observations(), numpy.empty(self.num_envs), flags, flags, _information()

AsyncVectorEnv = SyncVectorEnv

def _is_array(space):
    return primitive.sort(space) == "object"
