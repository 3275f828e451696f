"""No optimizer changes a shape, so one class serves for all."""

import keras
import primitive

class Optimizer:
    name = primitive.some_text
    built = primitive.some_bool

    def __init__(self, learning_rate=None, *settings, **options):
        if primitive.sort(learning_rate) == "object":
            learning_rate(keras._by_version(self.iterations, keras._like(self.iterations)))
        self.learning_rate = self.lr = keras._new_weight((), "float32")

    @property
    def iterations(self):
        return keras._new_weight((), "int64")

    @property
    def variables(self):
        variable = keras._new_weight(
            primitive.each(primitive.some_int, primitive.some_int), primitive.some_text
        )
        return [*primitive.each(variable, primitive.some_int)]

    def minimize(self, loss, var_list=None, *rest, **options):
        if primitive.sort(loss) in ("function", "method"):
            loss()

    def apply_gradients(self, grads_and_vars, *rest, **options):
        return self.iterations

    def get_scaled_loss(self, loss):
        return loss

    scale_loss = get_unscaled_gradients = get_scaled_loss

    def get_config(self):
        return {"name": self.name, "learning_rate": primitive.some_float}

    apply = build = set_weights = finalize_variable_values = exclude_from_weight_decay = primitive.nothing

SGD = RMSprop = Adam = AdamW = Adadelta = Adagrad = Adamax = Adafactor = Nadam = Ftrl = Lion = Lamb = (
    Optimizer
)
LossScaleOptimizer = keras.mixed_precision.LossScaleOptimizer

def get(identifier):
    return Optimizer() if primitive.sort(identifier) in ("text", "dict") else identifier
