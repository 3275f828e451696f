"""Transformers that prepare arrays for a model."""

import math

import numpy
import primitive
from sklearn.utils import _is_labelled

def scale(X, *rest, **options):
    """Tables that hold truth values or numbers as objects become floats too."""
    array = numpy.asarray(X)
    name = array.dtype.name
    if not primitive.is_known(name):
        return numpy.empty(array.shape, name)
    return array.astype(name if name in ("float16", "float32") else "float64")

minmax_scale = scale

def normalize(X, norm="l2", *, axis=1, copy=True, return_norm=False):
    array = scale(X)
    return (array, array.sum(axis)) if return_norm else array

def _samples(X):
    array = numpy.asarray(X)
    if primitive.is_known(array.ndim) and array.ndim != 2:
        primitive.fail("rank", "a transformer takes a table with one row for each sample")
    return array if primitive.is_known(array.ndim) else numpy.empty((len(X), primitive.some_int), array.dtype)

def _distinct(values):
    return (
        values.nunique()
        if _is_labelled(values) and values.ndim == 1 and values._is_full
        else primitive.dynamic
    )

class _Transformer:
    def __init__(self, *rest, **options): ...
    def fit(self, X, y=None):
        return self

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)

class Normalizer(_Transformer):
    def transform(self, X):
        return scale(_samples(X))

class StandardScaler(_Transformer):
    n_features_in_ = primitive.some_int

    def fit(self, X, y=None):
        self.n_features_in_ = _samples(X).shape[1]
        return self

    partial_fit = fit

    @property
    def scale_(self):
        return numpy.empty(self.n_features_in_, primitive.some_text)

    mean_ = var_ = min_ = data_min_ = data_max_ = center_ = scale_

    def transform(self, X):
        return scale(numpy._as_fitted(_samples(X), numpy.empty(self.n_features_in_)))

    def inverse_transform(self, X):
        return scale(numpy._unscaled(_samples(X), numpy.empty(self.n_features_in_)))

MinMaxScaler = MaxAbsScaler = RobustScaler = PowerTransformer = QuantileTransformer = StandardScaler

class OrdinalEncoder(_Transformer):
    def __init__(self, *, dtype=float, **options):
        self.dtype = dtype

    def transform(self, X):
        return numpy.empty(_samples(X).shape, self.dtype)

class OneHotEncoder(_Transformer):
    _width = primitive.dynamic

    def __init__(self, *, sparse_output=True, sparse=True, dtype=float, handle_unknown="error", **options):
        primitive.set_fields(self, _is_sparse=sparse_output and sparse, dtype=dtype, _is_plain=not options)

    def fit(self, X, y=None):
        if self._is_plain and _is_labelled(X) and X.ndim == 2 and X._is_closed:
            self._width = sum([_distinct(X[name]) for name in X])
        return self

    def transform(self, X):
        codes = numpy.empty((len(_samples(X)), self._width), self.dtype)
        return primitive.library("scipy.sparse.csr_matrix")(codes) if self._is_sparse else codes

class PolynomialFeatures(_Transformer):
    def __init__(self, degree=2, *, interaction_only=False, include_bias=True):
        primitive.set_fields(self, degree=None if interaction_only else degree, include_bias=include_bias)

    def transform(self, X):
        array = scale(_samples(X))
        width = primitive.some_int
        if primitive.sort(self.degree) == "int":
            width = math.comb(array.shape[1] + self.degree, self.degree) - (0 if self.include_bias else 1)
        return numpy.empty((len(array), width), array.dtype)

class LabelEncoder(_Transformer):
    def fit(self, y):
        self.classes_ = numpy.empty((_distinct(y),), numpy.asarray(y).dtype)
        return self

    def transform(self, y):
        return numpy.zeros((len(y),), numpy.int64)

    def inverse_transform(self, y):
        return self.classes_[self.transform(y)]

class LabelBinarizer(LabelEncoder):
    def transform(self, y):
        total = len(self.classes_)
        return numpy.zeros((len(y), 1 if primitive.is_known(total) and total <= 2 else total), numpy.int64)

    def inverse_transform(self, Y):
        return self.classes_[numpy.argmax(Y, 1)]

class MultiLabelBinarizer(_Transformer):
    def transform(self, y):
        return numpy.zeros((len(y), primitive.dynamic), numpy.int64)
