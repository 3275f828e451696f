"""The older spellings of data set methods, mostly as arguments of `Dataset.apply`."""

import tensorflow as tf

def cardinality(dataset):
    return dataset.cardinality()

def sample_from_datasets(datasets, *rest, **options):
    return tf.data.Dataset.sample_from_datasets(datasets)

choose_from_datasets = sample_from_datasets

def unbatch():
    return lambda dataset: dataset.unbatch()

def ignore_errors(log_warning=False):
    return lambda dataset: dataset.ignore_errors()

def prefetch_to_device(*arguments, **options):
    return lambda dataset: dataset

assert_cardinality = copy_to_device = prefetch_to_device

def shuffle_and_repeat(buffer_size, count=None, seed=None):
    return lambda dataset: dataset.shuffle(buffer_size).repeat(count)

def map_and_batch(map_func, batch_size, num_parallel_batches=None, drop_remainder=False, **options):
    return lambda dataset: dataset.map(map_func).batch(batch_size, drop_remainder)

def bucket_by_sequence_length(*arguments, **options):
    return lambda dataset: dataset.bucket_by_sequence_length(*arguments, **options)

def parallel_interleave(map_func, *rest, **options):
    return lambda dataset: dataset.interleave(map_func)

def dense_to_ragged_batch(batch_size, drop_remainder=False, row_splits_dtype=None):
    return lambda dataset: dataset.ragged_batch(batch_size, drop_remainder)

def group_by_window(*arguments, **options):
    return lambda dataset: dataset.group_by_window(*arguments, **options)

def from_list(elements, name=None):
    return tf.data.Dataset.from_tensors(elements[0]).repeat(len(elements))

def CsvDataset(filenames, record_defaults, *rest, **options):
    return tf.data.TextLineDataset(filenames).map(lambda line: tf.io.decode_csv(line, record_defaults))
