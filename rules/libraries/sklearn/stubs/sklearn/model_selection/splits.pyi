"""Dividing samples between training and testing."""

import numpy
import primitive
from sklearn.utils import _rows

def _part(size, total, rounded):
    if primitive.sort(size) == "int":
        return size
    return int(rounded(size * total)) if primitive.is_known(total) else total

def train_test_split(*arrays, test_size=None, train_size=None, **options):
    total = numpy.shape(arrays[0])[0] if primitive.sort(arrays[0]) == "tensor" else len(arrays[0])
    if test_size is None and train_size is not None:
        train = _part(train_size, total, numpy.floor)
        test = total - train
    else:
        test = _part(0.25 if test_size is None else test_size, total, numpy.ceil)
        train = total - test if train_size is None else _part(train_size, total, numpy.floor)
    parts = []
    for array in arrays:
        parts += [_rows(array, train), _rows(array, test)]
    return parts

class KFold:
    def __init__(self, n_splits=5, **options):
        self.n_splits = n_splits

    def get_n_splits(self, *data):
        return self.n_splits

    def split(self, X, y=None, groups=None):
        total = len(X)
        size = total // self.n_splits if total % self.n_splits == 0 else primitive.dynamic
        return primitive.each((numpy.zeros((total - size,), int), numpy.zeros((size,), int)), self.n_splits)

StratifiedKFold = KFold
