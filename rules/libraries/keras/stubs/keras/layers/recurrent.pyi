import keras
import primitive
from keras import _each_axis, _is_none, _leaves, _structure
from keras.layers import Layer

class RNN(Layer):
    """Runs its cell for one step, which tells the shapes of all."""

    supports_masking = True
    _holds_layers = True
    time_major = False

    def __init__(
        self,
        cell,
        return_sequences=False,
        return_state=False,
        go_backwards=False,
        stateful=False,
        *rest,
        **options,
    ):
        self._configure(return_sequences, return_state, options)
        self.cell = StackedRNNCells(cell) if primitive.sort(cell) in ("list", "tuple") else cell

    def _configure(self, return_sequences, return_state, options):
        Layer.__init__(self, **options)
        self.return_sequences, self.return_state = return_sequences, return_state
        if "input_dim" in options:
            self._batch_input_shape = (None, options.get("input_length"), options["input_dim"])
        if "time_major" in options:
            self.time_major = options["time_major"]

    def __call__(self, inputs=None, initial_state=None, *, sequences=None, **kwargs):
        inputs = sequences if _is_none(inputs) else inputs
        # Keras 2 takes the states after the sequence in one list.
        if primitive.sort(inputs) == "list" and not self._holds_layers:
            inputs, initial_state = inputs[0], inputs[1:] or initial_state
        return Layer.__call__(self, inputs, initial_state=initial_state, **kwargs)

    def call(self, inputs, initial_state=None, mask=None, training=None, constants=None):
        if self.time_major:
            inputs = keras.ops.swapaxes(inputs, 0, 1)
        sequence, last, states = self._unroll(inputs, initial_state, constants)
        if self.time_major:
            sequence = keras.ops.swapaxes(sequence, 0, 1)
        output = sequence if self.return_sequences else last
        return [output, *states] if self.return_state else output

    def _unroll(self, inputs, states, constants):
        if _is_none(states):
            states = self.get_initial_state(inputs)
        extras = {} if constants is None else {"constants": constants}
        step = _structure(keras._step, inputs)
        last, states = self.cell(
            step, states if primitive.sort(states) in ("list", "tuple") else [states], **extras
        )
        states = states if primitive.sort(states) in ("list", "tuple") else (states,)
        return _structure(keras._steps, last, keras._first(inputs)), last, states

    def get_initial_state(self, inputs=None, batch_size=None):
        if primitive.sort(inputs) != "int" and not _is_none(inputs):
            batch_size = keras._shape(keras._first(inputs), 0)
        return _zero_states(
            self.cell.state_size, inputs if _is_none(batch_size) else batch_size, self.compute_dtype
        )

    def compute_mask(self, inputs, mask=None):
        kept = mask if self.return_sequences else None
        return None if self.return_state else kept

def _zero_states(sizes, batch, dtype):
    if primitive.sort(sizes) != "list" and primitive.sort(sizes) != "tuple":
        sizes = (sizes,)
    return [
        _zero_states(size, batch, dtype)
        if primitive.sort(size) in ("list", "tuple")
        else keras._filled((batch, *_each_axis(size, 1)), dtype)
        for size in sizes
    ]

class _Gates:
    """The weights that the built-in recurrent layers and their cells share."""

    _state_count = 1

    def _set_units(self, units, options):
        self.units = self.output_size = units
        self.state_size = units if self._state_count == 1 else [units, units]
        self.use_bias = options.get("use_bias", True)
        self._bias_rows = (2,) if self._gates == 3 and options.get("reset_after", True) else ()

    def build(self, input_shape):
        width = self._gates * self.units
        self.kernel = self._new_weight("kernel", (input_shape[-1], width))
        self.recurrent_kernel = self._new_weight("recurrent_kernel", (self.units, width))
        if self.use_bias:
            self.bias = self._new_weight("bias", (*self._bias_rows, width))
        self.built = True

    def _check_states(self, states):
        for state in _leaves(states):
            if not _is_none(state):
                keras._initial_state(state, self.recurrent_kernel)

class _Recurrent(_Gates, RNN):
    _holds_layers = False

    def __init__(self, units, *rest, return_sequences=False, return_state=False, **options):
        self._configure(return_sequences, return_state, options)
        self._set_units(units, options)

    @property
    def cell(self):
        return self

    def _unroll(self, inputs, states, constants):
        sequence, last = keras._recurrent(inputs, self.kernel, self.units, self.compute_dtype)
        if primitive.sort(states) == "tensor" and self._state_count == 2:
            primitive.fail("recurrent-state", "an LSTM needs two states, but one is given")
        if not _is_none(states):
            self._check_states(states)
        if self.compute_dtype != "float32":
            sequence, last = keras._like(sequence, self.compute_dtype), keras._like(last, self.compute_dtype)
        return sequence, last, primitive.each(last, self._state_count)

class SimpleRNN(_Recurrent):
    _gates = 1

class GRU(_Recurrent):
    _gates = 3

class LSTM(_Recurrent):
    _gates = 4
    _state_count = 2

CuDNNGRU = GRU
CuDNNLSTM = LSTM

class AbstractRNNCell(Layer):
    def get_initial_state(self, inputs=None, batch_size=None, dtype=None):
        if _is_none(batch_size):
            batch_size = inputs if primitive.sort(inputs) == "int" else keras._shape(inputs, 0)
        states = _zero_states(self.state_size, batch_size, dtype or self.compute_dtype)
        if keras._version == 3 or primitive.sort(self.state_size) in ("list", "tuple"):
            return states
        return states[0] if keras._version == 2 else primitive.either(states, states[0])

class _Cell(_Gates, AbstractRNNCell):
    def __init__(self, units, *rest, **options):
        Layer.__init__(self, **options)
        self._set_units(units, options)

    def call(self, inputs, states, training=None):
        self._check_states(states)
        output = keras._with_last(keras._dense(inputs, self.kernel, self.compute_dtype), (self.units,))
        return output, output if primitive.sort(states) == "tensor" else [
            *primitive.each(output, self._state_count)
        ]

class SimpleRNNCell(_Cell):
    _gates = 1

class GRUCell(_Cell):
    _gates = 3

class LSTMCell(_Cell):
    _gates = 4
    _state_count = 2

class StackedRNNCells(AbstractRNNCell):
    _holds_layers = True

    def __init__(self, cells, **options):
        Layer.__init__(self, **options)
        self.cells = cells
        self.state_size = [cell.state_size for cell in cells]

    def call(self, inputs, states, training=None):
        following = []
        for cell, state in zip(self.cells, states):
            inputs, state = cell(inputs, state)
            following.append(state)
        return inputs, following

class _ConvLSTM(RNN):
    _holds_layers = False

    def __init__(
        self,
        filters,
        kernel_size,
        strides=1,
        padding="valid",
        data_format=None,
        dilation_rate=1,
        *rest,
        return_sequences=False,
        return_state=False,
        **options,
    ):
        self._configure(return_sequences, return_state, options)
        self.filters = filters
        self._window = self._convolution(filters, kernel_size, strides, padding, data_format, dilation_rate)

    def _unroll(self, inputs, states, constants):
        inputs = keras._layer_input(inputs, self._window.rank + 3, self._window.rank + 3)
        channels = keras._shape(inputs, 2 if self._window.data_format == "channels_first" else -1)
        kernel = keras._filled((*self._window.kernel_size, channels, self.filters))
        last = self._window.convolution_op(keras._step(inputs), kernel)
        return keras._steps(last, inputs), last, (last, last)

class ConvLSTM1D(_ConvLSTM):
    _convolution = keras.layers.Conv1D

class ConvLSTM2D(_ConvLSTM):
    _convolution = keras.layers.Conv2D

class ConvLSTM3D(_ConvLSTM):
    _convolution = keras.layers.Conv3D
