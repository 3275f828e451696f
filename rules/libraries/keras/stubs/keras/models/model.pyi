"""Subclassed, functional and sequential models."""

from builtins import _read, _store, _stored

import keras
import primitive
from keras import _actual, _first, _Graph, _is_none, _leaves, _Node, _outside_graph, _remember, _structure
from keras.layers import InputLayer, Layer
from keras.models import _Trainer

class Model(_Trainer, Layer):
    _holds_layers = True
    _graph_inputs = ()
    _graph_nodes = None

    def __init__(self, *args, inputs=None, outputs=None, **options):
        # Early versions of Keras also took these two in the singular.
        if "input" in options:
            inputs = options.pop("input")
        if "output" in options:
            outputs = options.pop("output")
        if len(args) > 0:
            inputs = args[0]
        if len(args) > 1:
            outputs = args[1]
        Layer.__init__(self, **options)
        if not _is_none(inputs) and not _is_none(outputs):
            self._take_graph(inputs, outputs, primitive.state.get("keras.graph") or _Graph())

    def _take_graph(self, inputs, outputs, graph):
        self.inputs, self.outputs = [*_leaves(inputs)], [*_leaves(outputs)]
        self._graph_ends = _Node(self, _unwrapped(inputs), _unwrapped(outputs))
        self._graph_inputs, self._graph_nodes, self._rerun = graph.inputs, graph.nodes, graph.rerun
        self._owns_graph = not graph.is_taken and len(graph.inputs) == len(self.inputs)
        self.built = graph.is_taken = True

    def call(self, inputs, training=None, mask=None):
        if self._graph_nodes is None:
            raise NotImplementedError
        fed = [keras._model_input(x, spec) for x, spec in zip(self._in_order(inputs), self.inputs)]
        batch, actual = (keras._shape(self.inputs[0], 0), keras._shape(fed[0], 0)), {}
        # The order of the calls is lost if they were made in a loop that was summarised.
        ordered = primitive.is_known(len(self._rerun))
        if ordered:
            _remember(actual, self.inputs, fed)
        for node in self._rerun:
            node.run_again(actual, batch, ordered)
        return _structure(_actual, self._graph_ends.outputs, actual, batch)

    def _in_order(self, inputs):
        """One value for each of the model's inputs; where it cannot be told which, the input's own spec."""
        if primitive.sort(inputs) == "dict":
            if primitive.sort(self._graph_ends.inputs) == "dict":
                return [inputs[name] for name in self._graph_ends.inputs]
            batch = keras._shape(_first(inputs), 0)
            if len(inputs) == 1 and len(self.inputs) == 1:
                return _leaves(inputs)
            return [keras._batch(spec, batch) for spec in self.inputs]
        if primitive.sort(inputs) == "opaque":
            return self.inputs
        return _leaves(inputs)

    def build(self, input_shape=None):
        # Only Keras 2 runs `call` to build a subclassed model.
        if not self.built and type(self).build is Model.build and keras._version != 3:
            self.built = True
            if (
                primitive.sort(input_shape) in ("tuple", "wrapped")
                and primitive.sort(input_shape[0]) != "tuple"
            ):
                _outside_graph(self.call, keras._filled(input_shape))
        self.built = True

    def _build_for(self, inputs, args, kwargs):
        if type(self).build is not Model.build:
            Layer._build_for(self, inputs, args, kwargs)

    def _tracked_parts(self):
        if self._graph_nodes is None:
            return Layer._tracked_parts(self)
        layers = primitive.items([node.layer for node in self._graph_nodes])
        order = primitive.first_occurrences(layers)
        return (
            primitive.permuted(layers, order)
            if self._owns_graph and order is not None
            else primitive.any_of(layers)
        )

    @property
    def layers(self):
        parts = [part for part in self._tracked_parts() if isinstance(part, Layer)]
        return parts if self._graph_nodes is None else [*self._graph_inputs, *parts]

    def get_layer(self, name=None, index=None):
        if name is None:
            return self.layers[index]
        called = self.layers if self._graph_nodes is None else [node.layer for node in self._graph_nodes]
        for layer in (*self._graph_inputs, *called):
            if primitive.is_known(layer.name) and layer.name == name:
                return layer
        return primitive.unknown("attribute", "a layer is looked up by a name that Keras chose")

    @property
    def input(self):
        return self._graph_ends.inputs

    @property
    def output(self):
        return self._graph_ends.outputs

    @property
    def input_names(self):
        return [primitive.some_text for _ in self.inputs]

    @property
    def output_names(self):
        return [primitive.some_text for _ in self.outputs]

    def to_json(self, **options):
        return primitive.some_text

    def _clone_model(self):
        if self._graph_nodes is None:
            return primitive.unknown("unmodelled", "a clone of a subclassed model")
        clone, graph = Model(), _Graph()
        graph.inputs, graph.nodes, graph.rerun = self._graph_inputs, self._graph_nodes, self._rerun
        graph.is_taken = not self._owns_graph
        clone._take_graph(self.input, self.output, graph)
        return clone

    summary = export = primitive.nothing

    def save_weights(self, filepath, *rest, **options):
        _store(filepath, self._all_weights())

    save = save_weights

    def load_weights(self, filepath, *rest, by_name=False, skip_mismatch=False, **options):
        """How Keras pairs weights varies with its version, so each only has to be somewhere in the file."""
        if rest or by_name or skip_mismatch:
            return
        saved = _saved_shapes(filepath)
        if primitive.sort(saved) == "tuple" and primitive.is_known(saved):
            for weight in self._all_weights():
                shape = (*weight.shape,)
                if primitive.is_known(shape) and len(shape) > 1 and shape not in saved:
                    primitive.fail("checkpoint", _lacking(shape, saved))

def _saved_shapes(file):
    for weights in _stored(file):
        return None if weights is None else (*[(*weight.shape,) for weight in weights],)
    if not primitive.is_known(file) or not str(file).endswith((".h5", ".hdf5", ".keras")):
        return None
    tensors = _read(file, "tensors", {})
    return (*[entry[2] for entry in tensors.values()],) if primitive.sort(tensors) == "dict" else None

def _spelt(shape):
    return "(" + ", ".join([str(size) for size in shape]) + ")"

def _lacking(shape, saved):
    near = [
        other
        for other in saved
        if len(other) == len(shape) and (other[0] == shape[0] or other[-1] == shape[-1])
    ]
    start = f"load_weights: the model has a weight of shape {_spelt(shape)}, and the checkpoint has none"
    return f"{start}; one that it has is {_spelt(near[-1])}" if near else start

def _unwrapped(x):
    return x[0] if primitive.sort(x) in ("list", "tuple") and len(x) == 1 else x

class Sequential(Model):
    _layer_stack = ()
    _input_tensor = None
    _output_tensor = None

    def __init__(self, layers=None, *rest, **options):
        Layer.__init__(self, **options)
        if not _is_none(layers):
            for layer in layers:
                self.add(layer)

    def add(self, layer, rebuild=True):
        if primitive.sort(layer) == "tensor":
            self._input_tensor = self._output_tensor = keras._like(layer)
            _Graph.release()
        elif primitive.sort(layer) == "object" and isinstance(layer, InputLayer):
            self._input_tensor = self._output_tensor = layer.output
        else:
            if not self._layer_stack and self._input_tensor is None and primitive.sort(layer) == "object":
                self._input_tensor = self._output_tensor = _stated_input(layer)
            self._layer_stack = primitive.join(self._layer_stack, (layer,))
            if not _is_none(self._output_tensor):
                self._extend_graph(layer)

    def _extend_graph(self, layer):
        inputs = self._output_tensor
        self._output_tensor = _outside_graph(layer, inputs)
        if primitive.sort(layer) == "object":
            layer._inbound_node = _Node(layer, inputs, self._output_tensor)

    def pop(self, rebuild=True):
        last, self._layer_stack = self._layer_stack[-1], self._layer_stack[:-1]
        if not _is_none(self._output_tensor):
            self._output_tensor = last._inbound_node.inputs
        return last

    def build(self, input_shape=None):
        if self._input_tensor is None and not _is_none(input_shape):
            self._input_tensor = self._output_tensor = keras._filled(input_shape)
            for layer in self._layer_stack:
                self._extend_graph(layer)
        self.built = True

    def _build_for(self, inputs, args, kwargs):
        if type(self).build is not Sequential.build:
            Layer._build_for(self, inputs, args, kwargs)
        elif self._input_tensor is None and primitive.sort(inputs) == "tensor":
            self._first_input = (
                keras._batch(inputs, primitive.dynamic) if keras._rank(inputs) != 0 else inputs
            )

    def call(self, inputs, training=None, mask=None):
        if self._input_tensor is not None:
            inputs = keras._with_mask(
                keras._model_input(_first(inputs), self._input_tensor), keras._mask(inputs)
            )
        for layer in self._layer_stack:
            inputs = layer(inputs)
        return inputs

    def _tracked_parts(self):
        return self._layer_stack

    @property
    def input(self):
        return self._first_input if self._input_tensor is None else self._input_tensor

    @property
    def output(self):
        return (
            _outside_graph(self.call, self._first_input)
            if self._input_tensor is None
            else self._output_tensor
        )

    @property
    def inputs(self):
        return [self.input]

    @property
    def outputs(self):
        return [self.output]

    def _clone_model(self):
        clone = Sequential()
        clone._layer_stack, clone._input_tensor, clone._output_tensor = (
            self._layer_stack,
            self._input_tensor,
            self._output_tensor,
        )
        return clone

def _stated_input(layer):
    if isinstance(layer, Sequential):
        return layer._input_tensor
    if isinstance(layer, Model) and layer._graph_nodes is not None:
        return keras._like(layer.inputs[0])
    if not isinstance(layer, Layer) or layer._batch_input_shape is None:
        return None
    return keras._filled(layer._batch_input_shape, layer.dtype)

Functional = Model

def clone_model(model, *rest, **options):
    return model._clone_model()

def load_model(*args, **options):
    return primitive.unknown("data", "a saved model")

model_from_json = model_from_config = load_model

def save_model(model, filepath, *rest, **options):
    _store(filepath)

register_keras_serializable = keras.utils.register_keras_serializable
serialize_keras_object = keras.utils.serialize_keras_object
custom_object_scope = keras.utils.custom_object_scope
