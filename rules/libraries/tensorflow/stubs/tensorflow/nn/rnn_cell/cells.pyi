"""The recurrent cells of TensorFlow 1, which have their weights' sizes from their first input."""

import collections

import primitive
import tensorflow as tf

LSTMStateTuple = collections.namedtuple("LSTMStateTuple", ["c", "h"])

class BasicRNNCell:
    _kernel = None

    def __init__(self, num_units, *rest, **options):
        self.output_size = self.state_size = num_units

    def zero_state(self, batch_size, dtype):
        return self._state(tf.zeros((batch_size, self.output_size), dtype))

    def _state(self, output):
        return output

    def __call__(self, inputs, state=None, scope=None):
        if self._kernel is None:
            self._kernel = tf.zeros((tf._shape_of(inputs)[-1], self.output_size), tf._dtype_of(inputs))
        output = tf._cell_step(inputs, self._kernel)
        return output, self._state(output)

GRUCell = RNNCell = BasicRNNCell

class BasicLSTMCell(BasicRNNCell):
    def __init__(self, num_units, *rest, state_is_tuple=True, num_proj=None, **options):
        primitive.set_fields(
            self, output_size=num_proj or num_units, _units=num_units, _is_pair=state_is_tuple
        )

    def _state(self, output):
        memory = tf.zeros((tf._shape_of(output)[0], self._units), tf._dtype_of(output))
        return LSTMStateTuple(memory, output) if self._is_pair else tf.concat([memory, output], 1)

LSTMCell = BasicLSTMCell

def DropoutWrapper(cell, *rest, **options):
    return cell

class MultiRNNCell:
    def __init__(self, cells, state_is_tuple=True):
        primitive.set_fields(
            self, cells=(*cells,), output_size=cells[-1].output_size, _is_tuple=state_is_tuple
        )

    def _joined(self, states):
        return (
            (*states,)
            if self._is_tuple
            else primitive.unknown("unmodelled", "the states of cells in one tensor")
        )

    def zero_state(self, batch_size, dtype):
        return self._joined([cell.zero_state(batch_size, dtype) for cell in self.cells])

    def __call__(self, inputs, state=None, scope=None):
        states = []
        for cell in self.cells:
            inputs, own = cell(inputs)
            states.append(own)
        return inputs, self._joined(states)
