"""The data sets that come with scikit-learn."""

import numpy
import pandas
import primitive
from sklearn.utils import Bunch

def _load(samples, features, target, return_X_y, as_frame, **fields):
    data = numpy.zeros((samples, features))
    if as_frame:
        data, target = (
            pandas.DataFrame(data),
            (pandas.Series if target.ndim == 1 else pandas.DataFrame)(target),
        )
    if return_X_y:
        return data, target
    names = [primitive.some_text] * features
    return Bunch(data=data, target=target, feature_names=names, DESCR=primitive.some_text, **fields)

def _load_classes(samples, features, classes, return_X_y, as_frame):
    target, names = numpy.zeros(samples, numpy.int64), numpy.zeros(classes, numpy.str_)
    return _load(samples, features, target, return_X_y, as_frame, target_names=names)

def load_iris(*, return_X_y=False, as_frame=False):
    return _load_classes(150, 4, 3, return_X_y, as_frame)

def load_wine(*, return_X_y=False, as_frame=False):
    return _load_classes(178, 13, 3, return_X_y, as_frame)

def load_breast_cancer(*, return_X_y=False, as_frame=False):
    return _load_classes(569, 30, 2, return_X_y, as_frame)

def load_digits(*, n_class=10, return_X_y=False, as_frame=False):
    samples = 1797 if n_class == 10 else primitive.dynamic
    target, images = numpy.zeros(samples, numpy.int64), numpy.zeros((samples, 8, 8))
    return _load(samples, 64, target, return_X_y, as_frame, images=images, target_names=numpy.arange(10))

def load_diabetes(*, return_X_y=False, as_frame=False, scaled=True):
    return _load(442, 10, numpy.zeros(442), return_X_y, as_frame)

def load_linnerud(*, return_X_y=False, as_frame=False):
    return _load(20, 3, numpy.zeros((20, 3)), return_X_y, as_frame)

def fetch_california_housing(*, return_X_y=False, as_frame=False, **options):
    return _load(20640, 8, numpy.zeros(20640), return_X_y, as_frame)

def fetch_olivetti_faces(*, return_X_y=False, **options):
    data, target = numpy.zeros((400, 4096), "float32"), numpy.zeros(400, numpy.int64)
    return (data, target) if return_X_y else Bunch(data=data, target=target, images=data.reshape(400, 64, 64))
