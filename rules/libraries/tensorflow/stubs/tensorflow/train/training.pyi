"""tf.train: checkpoints, records, and the optimizers and queues of TensorFlow 1."""

import primitive
import tensorflow as tf

class _Restored:
    def expect_partial(self):
        return self

    assert_consumed = assert_existing_objects_matched = assert_nontrivial_match = expect_partial

class Saver:
    def __init__(self, *arguments, **options): ...
    def save(self, *arguments, **options):
        return primitive.some_text

    def restore(self, *arguments, **options):
        return _Restored()

class Checkpoint(Saver):
    def __init__(self, root=None, **parts):
        for name, part in parts.items():
            setattr(self, name, part)

    @property
    def save_counter(self):
        return tf._variable(0, tf.int64)

    write = Saver.save
    read = Saver.restore

def latest_checkpoint(*arguments, **options):
    return primitive.either(None, primitive.some_text)

class CheckpointManager(Saver):
    def __init__(self, checkpoint, directory=None, *rest, **options):
        self.checkpoint = checkpoint
        self.directory = directory

    latest_checkpoint = property(lambda self: tf.train.latest_checkpoint())

    def restore_or_initialize(self):
        return self.latest_checkpoint

class Example:
    def __init__(self, *arguments, **fields): ...
    def SerializeToString(self):
        return primitive.some_text

    ParseFromString = primitive.nothing

SequenceExample = Features = Feature = FeatureList = FeatureLists = BytesList = FloatList = Int64List = (
    Example
)

# ---- TensorFlow 1

class Optimizer:
    def __init__(self, *arguments, **options): ...
    def minimize(self, loss, *rest, **options):
        if primitive.sort(loss) == "function":
            loss()
        return tf.Operation()

    def compute_gradients(self, loss, var_list=None, *rest, **options):
        variables = tf.trainable_variables() if var_list is None else var_list
        return [*zip(variables, variables)]

    def apply_gradients(self, *arguments, **options):
        return tf.Operation()

AdamOptimizer = AdagradOptimizer = AdadeltaOptimizer = FtrlOptimizer = Optimizer
GradientDescentOptimizer = MomentumOptimizer = RMSPropOptimizer = Optimizer

class ExponentialMovingAverage:
    def __init__(self, *arguments, **options): ...
    def apply(self, var_list=None):
        return tf.Operation()

    def average(self, var):
        return tf._variable(var)

def get_global_step(graph=None):
    return tf._variable(0, tf.int64)

get_or_create_global_step = create_global_step = get_global_step

def exponential_decay(learning_rate, *rest, **options):
    return tf.zeros_like(learning_rate)

polynomial_decay = cosine_decay = inverse_time_decay = natural_exp_decay = exponential_decay

def batch(tensors, batch_size, *rest, enqueue_many=False, allow_smaller_final_batch=False, **options):
    if enqueue_many:
        tensors = tf.nest._map(tf._element, tensors)
    size = primitive.dynamic if allow_smaller_final_batch else batch_size
    batches = tf.nest._map(lambda x: tf._batch(x, size), tensors)
    return batches[0] if primitive.sort(batches) == "list" and len(batches) == 1 else batches

shuffle_batch = batch

def slice_input_producer(tensor_list, *rest, **options):
    return [tf._element(x) for x in tensor_list]

class Coordinator:
    def __init__(self, *arguments, **options): ...
    def should_stop(self):
        return primitive.some_bool

    request_stop = join = primitive.nothing

def string_input_producer(*arguments, **options):
    return tf._Options()

def start_queue_runners(*arguments, **options):
    return []

def list_variables(ckpt_dir_or_file):
    sizes = [*primitive.each(primitive.dynamic, primitive.dynamic)]
    return [*primitive.each((primitive.some_text, sizes), primitive.dynamic)]

def load_variable(ckpt_dir_or_file, name):
    return primitive.unknown("data", "a variable in a checkpoint")
