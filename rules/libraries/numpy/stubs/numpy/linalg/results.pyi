"""The named tuples that decompositions return."""

import numpy

class EigResult(tuple):
    eigenvalues = property(lambda self: self[0])
    eigenvectors = property(lambda self: self[1])

class SlogdetResult(tuple):
    sign = property(lambda self: self[0])
    logabsdet = property(lambda self: self[1])

class QRResult(tuple):
    Q = property(lambda self: self[0])
    R = property(lambda self: self[1])

class SVDResult(tuple):
    U = property(lambda self: self[0])
    S = property(lambda self: self[1])
    Vh = property(lambda self: self[2])

class LinAlgError(ValueError): ...

def multi_dot(arrays, *, out=None):
    product = arrays[0]
    for array in arrays[1:]:
        product = numpy.dot(product, array)
    return product
