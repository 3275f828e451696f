"""The record of layer calls from which a functional model is made.

Tensors are values without identity, so a model cannot trace its outputs back. It takes the calls made since
the first `Input` after the previous model. To run on new input, it puts the batch size into the symbolic
shapes, and calls again only those layers that run the project's code or whose sizes were open.
"""

import keras
import primitive
from keras import _leaves, _structure

class _Graph:
    inputs = ()
    nodes = ()
    rerun = ()
    is_taken = False
    batch_size = None

    @staticmethod
    def begin(layer):
        graph = primitive.state.get("keras.graph")
        if graph is None or graph.is_taken:
            graph = primitive.state["keras.graph"] = _Graph()
        graph.inputs = primitive.join(graph.inputs, (layer,))
        graph.batch_size = keras._shape(layer._tensor, 0)
        layer._tensor = _identified(layer._tensor)
        return layer._tensor

    @staticmethod
    def resume():
        """Records from here on, since layers may be put on top of a model that has no graph of its own."""
        graph = primitive.state.get("keras.graph")
        if graph is None or graph.is_taken:
            graph = primitive.state["keras.graph"] = _Graph()
            graph.is_taken = True

    @staticmethod
    def release():
        """Forgets the latest input, which a Sequential has taken."""
        graph = primitive.state.get("keras.graph")
        if graph is not None:
            graph.inputs = graph.inputs[:-1]
            if not graph.inputs:
                graph.is_taken = True

    def record(self, layer, inputs, args, kwargs):
        reruns = layer._runs_project_code()
        if reruns:
            primitive.put(primitive.state, "keras.graph", primitive.absent)
            primitive.state["keras.tracing"] = keras._is_own(type(layer).compute_output_shape)
        outputs = layer._run_layer(inputs, args, kwargs)
        if reruns:
            primitive.state["keras.graph"] = self
            primitive.state["keras.tracing"] = False
        if keras._is_open(keras._first(outputs)):
            outputs, reruns = _structure(_identified, outputs), True
        layer._inbound_node = node = _Node(layer, inputs, outputs)
        self.nodes = primitive.join(self.nodes, (node,))
        if reruns:
            node.args, node.kwargs = args, kwargs
            self.rerun = primitive.join(self.rerun, (node,))
        return outputs

class _Node:
    def __init__(self, layer, inputs, outputs):
        self.layer, self.inputs, self.outputs = layer, inputs, outputs

    def run_again(self, actual, batch, remember):
        inputs, args, kwargs = _structure(_actual, (self.inputs, self.args, self.kwargs), actual, batch)
        outputs = self.layer._run_layer(inputs, args, kwargs)
        if remember:
            _remember(actual, self.outputs, outputs)

def _identified(x):
    return keras._with_identity(x, object(), keras._mask(x)) if keras._is_open(x) else x

def _remember(actual, symbolic, given):
    for placeholder, x in zip(_leaves(symbolic), _leaves(given)):
        if keras._identity(placeholder) is not None:
            actual[keras._identity(placeholder)] = x

def _actual(x, actual, batch):
    """What the symbolic tensor x is in a run on a batch whose stated and actual sizes are these."""
    if primitive.sort(x) != "tensor":
        return x
    if keras._identity(x) is not None and keras._identity(x) in actual:
        return actual[keras._identity(x)]
    mask = keras._mask(x)
    rebatched = keras._rebatched(x, *batch)
    return rebatched if mask is None else keras._with_mask(rebatched, keras._rebatched(mask, *batch))

def _outside_graph(function, *args):
    """Calls function so that tensors with an open batch size are not taken for symbolic ones."""
    graph = primitive.state.get("keras.graph")
    if graph is None:
        return function(*args)
    primitive.put(primitive.state, "keras.graph", primitive.absent)
    result = function(*args)
    primitive.state["keras.graph"] = graph
    return result
