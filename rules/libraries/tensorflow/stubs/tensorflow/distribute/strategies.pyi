"""tf.distribute, as it runs on one device: there is one replica, which gets each whole batch."""

import primitive
import tensorflow as tf

class InputContext:
    num_input_pipelines = 1
    input_pipeline_id = 0
    num_replicas_in_sync = 1

    def __init__(self, *arguments, **options): ...
    def get_per_replica_batch_size(self, global_batch_size):
        return global_batch_size

class Strategy:
    num_replicas_in_sync = 1

    def __init__(self, *arguments, **options): ...
    def scope(self):
        return tf._Scope()

    def run(self, fn, args=(), kwargs=None, options=None):
        return fn(*args, **(kwargs or {}))

    experimental_run_v2 = run

    def reduce(self, reduce_op, value, axis=None):
        return tf.convert_to_tensor(value) if axis is None else tf.reduce_sum(value, axis)

    def gather(self, value, axis):
        return value

    def experimental_local_results(self, value):
        return (value,)

    def experimental_distribute_dataset(self, dataset, options=None):
        return dataset

    def distribute_datasets_from_function(self, dataset_fn, options=None):
        return dataset_fn(InputContext())

    experimental_distribute_datasets_from_function = distribute_datasets_from_function

class MirroredStrategy(Strategy): ...
class MultiWorkerMirroredStrategy(Strategy): ...
class OneDeviceStrategy(Strategy): ...
class TPUStrategy(Strategy): ...

def get_strategy():
    return Strategy()

class ReplicaContext:
    num_replicas_in_sync = 1

    def all_reduce(self, reduce_op, value, options=None):
        return value

    def all_gather(self, value, axis, options=None):
        return value

def get_replica_context():
    return ReplicaContext()

def has_strategy():
    return primitive.some_bool

in_cross_replica_context = has_strategy
