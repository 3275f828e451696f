import primitive
import torch
from torch.nn import _Layer

class _Score(_Layer):
    """A metric that gives one number, unless it is told not to average. Its inputs are not checked."""

    update = reset = primitive.nothing

    def __init__(self, *rest, average="micro", **options):
        is_split = "multidim_average" in options or "num_outputs" in options or len(rest) > 2
        self._is_one = average not in (None, "none") and not is_split

    def forward(self, *inputs, **options):
        return (
            torch.empty(())
            if self._is_one
            else primitive.unknown("unmodelled", "a metric with several numbers")
        )

    compute = forward
