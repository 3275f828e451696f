"""Input functions over arrays."""

import tensorflow as tf

def numpy_input_fn(x, y=None, batch_size=128, num_epochs=1, *rest, **options):
    return lambda: (
        tf.data.Dataset.from_tensor_slices(x if y is None else (x, y)).repeat(num_epochs).batch(batch_size)
    )
