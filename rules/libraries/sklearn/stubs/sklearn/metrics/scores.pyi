"""The scores that compare one prediction with one target for each sample."""

import numpy
import primitive

def accuracy_score(y_true, y_pred, **options):
    numpy._paired(numpy.empty(len(y_true)), numpy.empty(len(y_pred)))
    return primitive.some_float

balanced_accuracy_score = matthews_corrcoef = log_loss = accuracy_score

def f1_score(y_true, y_pred, *, average="binary", **options):
    score = accuracy_score(y_true, y_pred)
    return numpy.empty(primitive.dynamic) if average is None else score

precision_score = recall_score = f1_score

def mean_squared_error(y_true, y_pred, *, multioutput="uniform_average", **options):
    score = accuracy_score(y_true, y_pred)
    is_apart = primitive.sort(multioutput) == "text" and multioutput == "raw_values"
    return numpy.empty(primitive.some_int) if is_apart else score

mean_absolute_error = root_mean_squared_error = r2_score = mean_squared_error

def confusion_matrix(y_true, y_pred, *, labels=None, sample_weight=None, normalize=None):
    accuracy_score(y_true, y_pred)
    classes = primitive.dynamic if labels is None else len(labels)
    if sample_weight is not None:
        return primitive.unknown("unmodelled", "a confusion matrix with weights")
    return numpy.empty((classes, classes), "int64" if normalize is None else "float64")
