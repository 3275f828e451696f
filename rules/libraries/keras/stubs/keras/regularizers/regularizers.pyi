import keras
import primitive

class Regularizer:
    def __init__(self, *settings, **options): ...
    def __call__(self, x):
        return keras._mean(x)

L1 = L2 = L1L2 = OrthogonalRegularizer = l1 = l2 = l1_l2 = orthogonal_regularizer = Regularizer

def get(identifier):
    return Regularizer() if primitive.sort(identifier) in ("text", "dict") else identifier

deserialize = get
serialize = keras.initializers.serialize
