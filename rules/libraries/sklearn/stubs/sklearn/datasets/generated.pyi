"""The generators of synthetic data."""

import numpy
import primitive

def _labelled(n_samples, n_features):
    total = sum(n_samples) if primitive.sort(n_samples) in ("list", "tuple") else n_samples
    return numpy.zeros((total, n_features)), numpy.zeros((total,), numpy.int64)

def make_classification(n_samples=100, n_features=20, *, return_X_y=True, **options):
    if not return_X_y:
        return primitive.unknown("partial-model", "make_classification without `return_X_y`")
    return _labelled(n_samples, n_features)

def make_moons(n_samples=100, **options):
    return _labelled(n_samples, 2)

make_circles = make_moons

def make_gaussian_quantiles(*, n_samples=100, n_features=2, **options):
    return _labelled(n_samples, n_features)

def make_blobs(n_samples=100, n_features=2, *, centers=None, return_centers=False, **options):
    if centers is None:
        centers = 3 if primitive.sort(n_samples) == "int" else len(n_samples)
    places = numpy.zeros((centers, n_features)) if primitive.sort(centers) == "int" else numpy.copy(centers)
    data = _labelled(n_samples, places.shape[1])
    return (*data, places) if return_centers else data

def make_regression(n_samples=100, n_features=100, *, n_targets=1, coef=False, **options):
    data = numpy.zeros((n_samples, n_features)), numpy.zeros((n_samples, n_targets)).squeeze()
    return (*data, numpy.zeros((n_features, n_targets)).squeeze()) if coef else data

def make_multilabel_classification(n_samples=100, n_features=20, *, n_classes=5, **options):
    if "sparse" in options or "return_indicator" in options or "return_distributions" in options:
        return primitive.unknown("unmodelled", "make_multilabel_classification in another format")
    return numpy.zeros((n_samples, n_features)), numpy.zeros((n_samples, n_classes), numpy.int64)

def make_friedman1(n_samples=100, n_features=10, **options):
    return numpy.zeros((n_samples, n_features)), numpy.zeros((n_samples,))

def make_swiss_roll(n_samples=100, **options):
    return make_friedman1(n_samples, 3)

make_s_curve = make_swiss_roll

def make_spd_matrix(n_dim, **options):
    return numpy.eye(n_dim)
