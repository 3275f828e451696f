"""Transformers that prepare arrays for a model."""

import numpy
import primitive

def scale(X, *rest, **options):
    return numpy.divide(X, 1)

minmax_scale = normalize = scale

class _Transformer:
    def __init__(self, *rest, **options): ...
    def fit(self, X, y=None):
        return self

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)

class StandardScaler(_Transformer):
    def transform(self, X):
        if primitive.sort(X) == "tensor" and X.ndim != 2:
            primitive.fail("rank", "a scaler takes a table with one row for each sample")
        return scale(X)

    inverse_transform = transform

MinMaxScaler = MaxAbsScaler = RobustScaler = Normalizer = StandardScaler

class LabelEncoder(_Transformer):
    def fit(self, y):
        self.classes_ = numpy.unique(y)
        return self

    def transform(self, y):
        return numpy.zeros((len(y),), numpy.int64)

    def inverse_transform(self, y):
        return self.classes_[self.transform(y)]

class LabelBinarizer(LabelEncoder):
    def transform(self, y):
        return numpy.zeros((len(y), primitive.dynamic), numpy.int64)

    def inverse_transform(self, Y):
        return self.classes_[numpy.argmax(Y, 1)]
