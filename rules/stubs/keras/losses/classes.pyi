import keras

class Reduction:
    AUTO = "auto"
    NONE = "none"
    SUM = "sum"
    SUM_OVER_BATCH_SIZE = "sum_over_batch_size"

class Loss:
    reduction = "sum_over_batch_size"

    def __init__(self, reduction="sum_over_batch_size", name=None, dtype=None):
        self.reduction, self.name = reduction, name

    def __call__(self, y_true, y_pred, sample_weight=None):
        losses = self.call(y_true, y_pred)
        return losses if self.reduction is None or self.reduction == "none" else keras._mean(losses)

class SparseCategoricalCrossentropy(Loss):
    def __init__(self, from_logits=False, ignore_class=None, reduction="auto", name=None, axis=-1, **options):
        self.reduction, self.name, self.axis = reduction, name, axis

    def call(self, y_true, y_pred):
        return keras._sparse_loss(y_true, y_pred, self.axis)
