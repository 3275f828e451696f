import numpy
import primitive
from sklearn.preprocessing import _samples, _Transformer

class SimpleImputer(_Transformer):
    """A column without any value would be dropped; each is taken to have one."""

    def __init__(self, *, add_indicator=False, **options):
        self.add_indicator = add_indicator

    def transform(self, X):
        rows, width = _samples(X).shape
        return numpy.empty((rows, primitive.dynamic if self.add_indicator else width), primitive.some_text)

KNNImputer = SimpleImputer
