"""Gymnasium's predecessor. What `reset` and `step` return has changed between its versions."""

import gymnasium
import primitive

class _Task(gymnasium._Task):
    seed = primitive.nothing

    def reset(self, *rest, **options):
        return primitive.unknown("unmodelled", "what gym returns here depends on its version")

    step = reset

def make(id, *rest, **options):
    task = gymnasium.make(id)
    if primitive.sort(task) != "object":
        return task
    return _Task(task.observation_space.shape[0], task.action_space)
