"""The bundled data sets, by their documented sizes. Each stands for a module."""

import numpy
import primitive
from keras import _is_none

class _Images:
    def __init__(self, train, image, label, label_dtype):
        self._train, self._image, self._label, self._label_dtype = train, image, label, label_dtype

    def _part(self, count):
        return numpy.zeros((count, *self._image), "uint8"), numpy.zeros(
            (count, *self._label), self._label_dtype
        )

    def load_data(self, *settings, **options):
        return self._part(self._train), self._part(10000)

mnist = fashion_mnist = _Images(60000, (28, 28), (), "uint8")
cifar10 = _Images(50000, (32, 32, 3), (1,), "uint8")
cifar100 = _Images(50000, (32, 32, 3), (1,), "int64")

def _split(total, test_split):
    train = int(total * (1 - test_split))
    return train, total - train

class _Texts:
    def __init__(self, total, test_split):
        self._total, self._test_split = total, test_split

    def load_data(self, *settings, maxlen=None, test_split=None, **options):
        counts = _split(self._total, self._test_split if test_split is None else test_split)
        if not _is_none(maxlen):
            counts = primitive.some_int, primitive.some_int
        return primitive.items(
            [(numpy.zeros(count, "object"), numpy.zeros(count, "int64")) for count in counts]
        )

    def get_word_index(self, path=None):
        return {primitive.some_text: primitive.dynamic}

imdb = _Texts(50000, 0.5)
reuters = _Texts(11228, 0.2)

class _Table:
    def __init__(self, total, features, dtype):
        self._total, self._features, self._dtype = total, features, dtype

    def load_data(self, *settings, test_split=0.2, version="large", **options):
        counts = _split(600 if version == "small" else self._total, test_split)
        return primitive.items(
            [
                (numpy.zeros((count, self._features), self._dtype), numpy.zeros(count, self._dtype))
                for count in counts
            ]
        )

boston_housing = _Table(506, 13, "float64")
california_housing = _Table(20640, 8, "float32")
