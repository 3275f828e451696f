import numpy

def fix_length(data, *, size, axis=-1, **options):
    return numpy.take(data, numpy.zeros(size, int), axis)

def normalize(S, **options):
    return S
