import copy

import primitive
from jax.tree_util import _map_fields

class TrainState:
    def __init__(self, **fields):
        primitive.merge(primitive.namespace(self), fields)

    @classmethod
    def create(cls, *, apply_fn, params, tx, **fields):
        return cls(
            step=primitive.dynamic,
            apply_fn=apply_fn,
            params=params,
            tx=tx,
            opt_state=tx.init(params),
            **fields,
        )

    def replace(self, **changes):
        made = copy.copy(self)
        primitive.merge(primitive.namespace(made), changes)
        return made

    def apply_gradients(self, *, grads, **changes):
        return self.replace(**changes) if changes else self

    def _map_children(self, function, others):
        return _map_fields(
            self,
            [name for name in vars(self) if name not in ("apply_fn", "tx", "opt_state")],
            function,
            others,
        )
