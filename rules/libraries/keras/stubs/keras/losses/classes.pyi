import keras
import primitive
from keras import _structure

class Reduction:
    AUTO = "auto"
    NONE = "none"
    SUM = "sum"
    SUM_OVER_BATCH_SIZE = "sum_over_batch_size"

class Loss:
    reduction = "sum_over_batch_size"
    name = primitive.some_text
    dtype = "float32"

    def __init__(self, *settings, reduction="sum_over_batch_size", **options):
        self.reduction = "none" if "none" in settings else reduction

    def __call__(self, y_true, y_pred, sample_weight=None):
        if not keras._is_own(type(self).call):
            y_true, y_pred = _structure(_as_operand, y_true), _structure(_as_operand, y_pred)
        losses = self.call(y_true, y_pred)
        if keras._version != 2 and keras._dtype_name(keras._like(losses)) == "float64":
            losses = keras._by_version(losses, keras._like(losses, "float32"))
        return losses if self.reduction is None or self.reduction == "none" else keras._mean(losses)

    def call(self, y_true, y_pred):
        raise NotImplementedError

    def get_config(self):
        return {"name": self.name, "reduction": self.reduction}

def _as_operand(x):
    return keras._by_version(x, keras._like(x, "float32"))

class MeanSquaredError(Loss):
    def call(self, y_true, y_pred):
        return keras.losses.mean_squared_error(y_true, y_pred)

MeanAbsoluteError = MeanAbsolutePercentageError = MeanSquaredLogarithmicError = MeanSquaredError
Huber = LogCosh = Poisson = Hinge = SquaredHinge = CategoricalHinge = KLDivergence = MeanSquaredError

class _OverAxis(Loss):
    def __init__(self, *settings, axis=-1, from_logits=False, **options):
        Loss.__init__(self, *settings, **options)
        self.axis, self.from_logits = axis, from_logits

class CosineSimilarity(Loss):
    def __init__(self, axis=-1, *settings, **options):
        Loss.__init__(self, *settings, **options)
        self.axis = axis

    def call(self, y_true, y_pred):
        return keras.losses.cosine_similarity(y_true, y_pred, self.axis)

class BinaryCrossentropy(_OverAxis):
    def call(self, y_true, y_pred):
        return keras.losses.binary_crossentropy(y_true, y_pred, self.from_logits, 0.0, self.axis)

class CategoricalCrossentropy(_OverAxis):
    def call(self, y_true, y_pred):
        return keras._categorical_loss(
            keras._aligned(y_true, y_pred), keras._aligned(y_pred, y_true), self.axis
        )

class SparseCategoricalCrossentropy(_OverAxis):
    def call(self, y_true, y_pred):
        return keras._sparse_loss(y_true, y_pred, self.axis)

BinaryFocalCrossentropy = BinaryCrossentropy
CategoricalFocalCrossentropy = CategoricalCrossentropy

class Dice(Loss):
    def call(self, y_true, y_pred):
        return keras._mean(y_pred)

Tversky = CTC = Dice
