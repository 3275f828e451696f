import keras
import primitive

class Constraint:
    def __init__(self, *settings, **options): ...
    def __call__(self, w):
        return keras._like(w)

MaxNorm = MinMaxNorm = NonNeg = UnitNorm = max_norm = maxnorm = min_max_norm = non_neg = unit_norm = (
    Constraint
)

def get(identifier):
    return Constraint() if primitive.sort(identifier) in ("text", "dict") else identifier

deserialize = get
serialize = keras.initializers.serialize
