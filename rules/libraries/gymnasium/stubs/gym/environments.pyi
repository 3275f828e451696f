"""Gymnasium's predecessor. What `reset` and `step` return has changed between its versions."""

import gymnasium
import primitive

class _Task(gymnasium._Task):
    seed = primitive.nothing

    def reset(self, *rest, **options):
        if primitive.is_unpacked():
            return gymnasium._Task.reset(self)
        return primitive.unknown("unmodelled", "what gym's reset returns depends on its version")

    def step(self, action):
        start = self.observation_space.sample(), primitive.some_float, primitive.some_bool
        return (*start, *primitive.each(gymnasium._information(), None))

def make(id, *rest, **options):
    task = gymnasium.make(id)
    if primitive.sort(task) != "object":
        return task
    return _Task(task.observation_space.shape[0], task.action_space)
