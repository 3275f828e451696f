import keras
import primitive
from keras import _is_none, _structure
from keras.layers import Layer

class Wrapper(Layer):
    supports_masking = True
    _holds_layers = True

    def __init__(self, layer, **options):
        Layer.__init__(self, **options)
        self.layer = layer

    def _tracked_parts(self):
        return (self.layer,)

class SpectralNormalization(Wrapper):
    def call(self, inputs, training=None):
        return self.layer(inputs)

class TimeDistributed(Wrapper):
    def call(self, inputs, training=None, mask=None):
        # Keras 2 folds the steps into the batch and Keras 3 does not, so its size is left open.
        step = _structure(keras._batch, _structure(keras._step, inputs), primitive.dynamic)
        return _structure(keras._steps, keras._outside_graph(self.layer, step), keras._first(inputs))

class Bidirectional(Wrapper):
    def __init__(self, layer, merge_mode="concat", weights=None, backward_layer=None, **options):
        Layer.__init__(self, **options)
        # Without a backward layer, the one given stands for both of its copies.
        self.layer = self.forward_layer = layer
        self.backward_layer = layer if _is_none(backward_layer) else backward_layer
        self.merge_mode = merge_mode
        self.return_sequences, self.return_state = layer.return_sequences, layer.return_state

    def _tracked_parts(self):
        return (self.forward_layer, self.backward_layer)

    def call(self, inputs, initial_state=None, mask=None, training=None):
        if primitive.sort(inputs) == "list":
            inputs, initial_state = inputs[0], inputs[1:] or initial_state
        half = 0 if _is_none(initial_state) else len(initial_state) // 2
        forward = self.forward_layer(inputs, initial_state and initial_state[:half])
        backward = self.backward_layer(inputs, initial_state and initial_state[half:])
        states = []
        if self.return_state:
            forward, backward, states = forward[0], backward[0], forward[1:] + backward[1:]
        if self.merge_mode is None:
            return [forward, backward, *states]
        if self.merge_mode == "concat":
            output = keras.ops.concatenate((forward, backward), -1)
        else:
            output = keras.ops.add(forward, backward)
        return [output, *states] if self.return_state else output

    def compute_mask(self, inputs, mask=None):
        return mask if self.return_sequences and not self.return_state else None
