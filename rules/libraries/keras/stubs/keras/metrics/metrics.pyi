import keras
import primitive
from keras.layers import Layer

class Metric:
    name = primitive.some_text
    dtype = "float32"
    _own_weights = ()
    _fixed_weights = ()

    def __init__(self, *settings, name=None, dtype=None, **options):
        if name is not None:
            self.name = name
        if dtype is not None:
            self.dtype = keras._dtype_name(dtype)

    def __call__(self, *args, **kwargs):
        self.update_state(*args, **kwargs)
        return self.result()

    def result(self):
        return keras._filled((), self.dtype)

    add_weight = add_variable = Layer.add_weight
    _new_weight = Layer._new_weight

    @property
    def variables(self):
        return primitive.new_list(primitive.any_of((*self._own_weights, keras._new_weight((), self.dtype))))

    def get_config(self):
        return {"name": self.name, "dtype": self.dtype}

    update_state = reset_state = reset_states = merge_state = primitive.nothing

class Mean(Metric):
    @property
    def total(self):
        return keras._new_weight((), self.dtype)

    count = total

class MeanMetricWrapper(Mean):
    def __init__(self, fn, name=None, dtype=None, **options):
        Metric.__init__(self, name=name, dtype=dtype)
        self._function, self._options = fn, options

    def update_state(self, y_true, y_pred, sample_weight=None):
        self._function(keras._like(y_true, self.dtype), keras._like(y_pred, self.dtype), **self._options)

Sum = Accuracy = BinaryAccuracy = CategoricalAccuracy = SparseCategoricalAccuracy = Mean
TopKCategoricalAccuracy = SparseTopKCategoricalAccuracy = Mean
BinaryCrossentropy = CategoricalCrossentropy = SparseCategoricalCrossentropy = KLDivergence = Poisson = Mean
MeanSquaredError = RootMeanSquaredError = MeanAbsoluteError = MeanAbsolutePercentageError = Mean
MeanSquaredLogarithmicError = CosineSimilarity = LogCoshError = Hinge = SquaredHinge = CategoricalHinge = Mean
AUC = PrecisionAtRecall = RecallAtPrecision = SensitivityAtSpecificity = SpecificityAtSensitivity = Mean
IoU = MeanIoU = BinaryIoU = OneHotIoU = OneHotMeanIoU = R2Score = Mean

class Precision(Metric):
    def __init__(self, thresholds=None, *settings, **options):
        Metric.__init__(self, **options)
        listed = primitive.sort(thresholds) in ("list", "tuple") and len(thresholds) > 1
        self._result_shape = (len(thresholds),) if listed else ()

    def result(self):
        return keras._filled(self._result_shape, self.dtype)

Recall = TruePositives = TrueNegatives = FalsePositives = FalseNegatives = Precision

class F1Score(Precision):
    def __init__(self, average=None, *settings, **options):
        Metric.__init__(self, **options)
        self._result_shape = (primitive.some_int,) if average is None else ()

FBetaScore = F1Score

def categorical_accuracy(y_true, y_pred, k=5):
    return keras._with_last(y_pred, (), "float32")

sparse_categorical_accuracy = top_k_categorical_accuracy = sparse_top_k_categorical_accuracy = (
    categorical_accuracy
)

def binary_accuracy(y_true, y_pred, threshold=0.5):
    matches = keras._like(y_pred, "float32")
    return keras._by_version(keras._mean(matches, -1), matches)

mean_squared_error = mean_absolute_error = mean_absolute_percentage_error = keras.losses.mean_squared_error
mean_squared_logarithmic_error = mse = mae = mape = msle = MSE = MAE = keras.losses.mean_squared_error
kl_divergence = poisson = hinge = squared_hinge = log_cosh = keras.losses.mean_squared_error
binary_crossentropy = keras.losses.binary_crossentropy
categorical_crossentropy = keras.losses.categorical_crossentropy
sparse_categorical_crossentropy = keras.losses.sparse_categorical_crossentropy
