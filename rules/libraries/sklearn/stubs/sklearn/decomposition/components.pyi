"""Projections onto fewer features."""

import numpy
import primitive
from sklearn.preprocessing import _Transformer, scale

class PCA(_Transformer):
    def __init__(self, n_components=None, **options):
        self.n_components = n_components

    def fit(self, X, y=None):
        data = scale(X)
        total = self.n_components
        if primitive.sort(total) != "int":
            total = min(len(data), data.shape[1]) if total is None else primitive.dynamic
        self.components_ = numpy.zeros((total, data.shape[1]), data.dtype)
        self.explained_variance_ = self.explained_variance_ratio_ = self.components_[:, 0]
        return self

    def transform(self, X):
        return numpy.dot(X, self.components_.T)

    def inverse_transform(self, X):
        return numpy.dot(X, self.components_)
