import numpy

class TSNE:
    def __init__(self, n_components=2, **options):
        self.n_components = n_components

    def fit_transform(self, X, y=None):
        return numpy.zeros((len(X), self.n_components), "float32")
