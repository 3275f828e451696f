"""The MNIST reader of TensorFlow 1's tutorials."""

import numpy

class DataSet:
    def __init__(self, total, one_hot, reshape):
        self.num_examples = total
        self.images = numpy.zeros((total, 784) if reshape else (total, 28, 28, 1), numpy.float32)
        self.labels = numpy.zeros((total, 10)) if one_hot else numpy.zeros(total, numpy.uint8)

    def next_batch(self, batch_size, fake_data=False, shuffle=True):
        rows = numpy.zeros(batch_size, numpy.int64)
        return self.images[rows], self.labels[rows]

class Datasets:
    def __init__(self, validation_size, one_hot, reshape):
        self.train = DataSet(60000 - validation_size, one_hot, reshape)
        self.validation = DataSet(validation_size, one_hot, reshape)
        self.test = DataSet(10000, one_hot, reshape)

def read_data_sets(
    train_dir, fake_data=False, one_hot=False, dtype=None, reshape=True, validation_size=5000, **options
):
    return Datasets(validation_size, one_hot, reshape)
