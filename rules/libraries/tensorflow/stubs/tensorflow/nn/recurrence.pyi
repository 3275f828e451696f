"""TensorFlow 1 runs a cell over a sequence with these."""

import primitive
import tensorflow as tf

def dynamic_rnn(
    cell, inputs, sequence_length=None, initial_state=None, dtype=None, *rest, time_major=False, **options
):
    steps = tf._cell_inputs(inputs, sequence_length if primitive.sort(sequence_length) != "opaque" else None)
    output, state = cell(steps[0] if time_major else steps[:, 0], initial_state)
    shape = tf._shape_of(steps)
    return tf.zeros((shape[0], shape[1], tf._shape_of(output)[-1]), tf._dtype_of(output)), state

def bidirectional_dynamic_rnn(
    cell_fw, cell_bw, inputs, sequence_length=None, *rest, time_major=False, **options
):
    forward = dynamic_rnn(cell_fw, inputs, sequence_length, time_major=time_major)
    backward = dynamic_rnn(cell_bw, inputs, sequence_length, time_major=time_major)
    return (forward[0], backward[0]), (forward[1], backward[1])

def static_rnn(cell, inputs, initial_state=None, *rest, **options):
    output, state = cell(inputs[0], initial_state)
    return [*primitive.each(output, len(inputs))], state
