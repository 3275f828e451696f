"""`Layer`. A call converts its inputs, builds once, supplies `training` and `mask`, and runs `call`."""

import keras
import primitive
from keras import _is_none, _masks_of, _shapes_of, _structure
from keras.layers import _converted, _further_input, _held_in, _is_metric, _is_users, _masked, _plain_function

class Layer:
    # Defaults live in the class, so that making a layer writes little.
    built = False
    trainable = True
    supports_masking = False
    stateful = False
    autocast = True
    name = primitive.some_text
    activity_regularizer = None
    input_spec = None
    updates = ()
    dtype = "float32"
    compute_dtype = "float32"
    _own_weights = ()
    _fixed_weights = ()
    _batch_input_shape = None
    # Whether the library's `call` runs other layers.
    _holds_layers = False
    _makes_mask = False

    def __init__(self, trainable=True, name=None, dtype=None, *unused, **options):
        if name is not None:
            self.name = name
        if trainable is not True:
            self.trainable = trainable
        if dtype is not None or primitive.lookup(primitive.state, "keras.policy") is not primitive.absent:
            self._set_policy(dtype)
        if options:
            self._set_options(**options)

    def _set_policy(self, dtype):
        policy = keras.mixed_precision._policy(dtype)
        self.dtype, self.compute_dtype = policy.variable_dtype, policy.compute_dtype

    def _set_options(
        self, input_shape=None, batch_input_shape=None, input_dim=None, batch_size=None, autocast=True, **rest
    ):
        if not autocast:
            self.autocast = False
        if batch_input_shape is not None:
            self._batch_input_shape = batch_input_shape
        elif not _is_none(input_shape):
            self._batch_input_shape = (batch_size, *input_shape)
        elif input_dim is not None:
            self._batch_input_shape = (batch_size, input_dim)

    def __call__(self, inputs=primitive.absent, /, *args, **kwargs):
        if inputs is primitive.absent:
            return self._call_by_keywords(kwargs)
        if primitive.sort(inputs) == "tensor":
            inputs = keras._autocast(inputs, self.compute_dtype if self.autocast else None)
        else:
            inputs = _converted(inputs, self.compute_dtype if self.autocast else None)
        graph = primitive.lookup(primitive.state, "keras.graph")
        if graph is not primitive.absent:
            graph = primitive.present(graph)
            if keras._is_symbolic(keras._first(inputs), graph.batch_size):
                return graph.record(self, inputs, args, kwargs)
        return self._run_layer(inputs, args, kwargs)

    def stateless_call(
        self, trainable_variables, non_trainable_variables, *args, return_losses=False, **kwargs
    ):
        outputs = self(*args, **kwargs)
        return (
            (outputs, non_trainable_variables, self.losses)
            if return_losses
            else (outputs, non_trainable_variables)
        )

    def _call_by_keywords(self, kwargs):
        function = _plain_function(type(self).call)
        if function is not None:
            for name in kwargs:
                if keras._place(function, name) == 1:
                    return Layer.__call__(self, kwargs.pop(name), **kwargs)
        return self.call(**kwargs)

    def _run_layer(self, inputs, args, kwargs):
        if not self.built:
            self._build_for(inputs, args, kwargs)
            self.built = True
        mask = keras._mask(inputs) if primitive.sort(inputs) == "tensor" else _masks_of(inputs)
        if self._holds_layers or not keras._is_own(type(self).call):
            outputs = self._run_in_context(inputs, args, kwargs, mask)
        else:
            outputs = self.call(inputs, *args, **kwargs)
        if mask is None and not self._makes_mask and keras._is_own(type(self).compute_mask):
            return outputs
        return _masked(outputs, self.compute_mask(inputs, mask))

    def _run_in_context(self, inputs, args, kwargs, mask):
        function = _plain_function(type(self).call)
        place = -2 if function is None else keras._place(function, "training")
        outer = primitive.state.get("keras.training")
        training = args[place - 2] if 2 <= place < len(args) + 2 else kwargs.get("training")
        changes = not _is_none(training) and not (primitive.is_known(outer) and training is outer)
        if _is_none(training):
            training = outer
        kwargs = {**kwargs}
        if place == -1:
            kwargs.pop("training", None)
        elif place >= len(args) + 2 and (
            not _is_none(training) or not keras._has_default(function, "training")
        ):
            kwargs["training"] = training
        if function is not None and "mask" not in kwargs and keras._place(function, "mask") >= len(args) + 2:
            if mask is not None or not keras._has_default(function, "mask"):
                kwargs["mask"] = mask
        if keras._version != 2 and args:
            args = [_further_input(other, self.compute_dtype) for other in args]
        if changes:
            primitive.state["keras.training"] = training
        outputs = self.call(inputs, *args, **kwargs)
        if changes:
            primitive.state["keras.training"] = outer
        return outputs

    def _runs_project_code(self):
        return self._holds_layers or not keras._is_own(type(self).call)

    def _build_for(self, inputs, args, kwargs):
        build = type(self).build
        if build is Layer.build:
            return
        if primitive.sort(build) != "function" or keras._is_own(build):
            self.build(_shapes_of(inputs))
            return
        # Keras 3 gives a `build` with several parameters the shape of each argument of `call` by name.
        wanted = primitive.parameters(build)[1:]
        if len(wanted) == 0:
            self.build()
        elif len(wanted) == 1 or wanted[1][1] != "either" or keras._version == 2:
            self.build(_shapes_of(inputs))
        else:
            names = [name for name, _, _ in primitive.parameters(_plain_function(type(self).call))[1:]]
            given = {**dict(zip(names, (inputs, *args))), **kwargs}
            self.build(**{name: _shapes_of(given[name[:-6]]) for name, _, _ in wanted if name[:-6] in given})

    def build(self, input_shape=None):
        self.built = True

    def call(self, inputs, *args, **kwargs):
        return inputs

    def compute_mask(self, inputs, mask=None):
        return mask if self.supports_masking else None

    def compute_output_shape(self, input_shape):
        if primitive.sort(input_shape[0]) in ("tuple", "list", "wrapped"):
            inputs = [keras._filled(shape) for shape in input_shape]
        else:
            inputs = keras._filled(input_shape)
        return _shapes_of(self._run_layer(inputs, (), {}))

    def add_weight(self, *args, name=None, shape=None, dtype=None, trainable=True, **options):
        # Keras 2 begins with name, shape and dtype; Keras 3 with shape, initializer and dtype.
        if len(args) > 0:
            if primitive.sort(args[0]) == "text" or not _is_none(shape) or args[0] is None:
                name = args[0]
                if len(args) > 1:
                    shape = args[1]
            else:
                shape = args[0]
            if len(args) > 2:
                dtype = args[2]
        initializer = options.get("initializer")
        weight = self._new_weight(name, () if _is_none(shape) else shape, dtype, trainable)
        if primitive.sort(initializer) in ("function", "object") and _is_users(initializer):
            initializer(() if _is_none(shape) else shape, dtype=weight.dtype)
        return weight

    add_variable = add_weight

    def _new_weight(self, name, shape, dtype=None, trainable=True):
        weight = primitive.weight(
            self, name, keras._new_weight(shape, self.dtype if dtype is None else dtype)
        )
        if trainable:
            self._own_weights = primitive.join(self._own_weights, (weight,))
        else:
            self._fixed_weights = primitive.join(self._fixed_weights, (weight,))
        return weight

    def _tracked_parts(self):
        """The layers and plain variables in the attributes of self."""
        if not self._holds_layers and keras._is_own(type(self)):
            return ()
        found = ()
        for name, value in vars(self).items():
            if name not in ("_own_weights", "_fixed_weights"):
                found = primitive.join(found, _held_in(value))
        return found

    def _made(self, variable):
        return keras._is_among(variable, primitive.join(self._own_weights, self._fixed_weights))

    def _collect_weights(self, trainable):
        if trainable and not self.trainable:
            return ()
        if not self.trainable:
            return self._all_weights()
        found = self._own_weights if trainable else self._fixed_weights
        for part in self._tracked_parts():
            if isinstance(part, Layer):
                found = primitive.join(found, part._collect_weights(trainable))
            elif trainable and not self._made(part):
                found = primitive.join(found, (part,))
        return found

    def _all_weights(self):
        found = primitive.join(self._own_weights, self._fixed_weights)
        for part in self._tracked_parts():
            if isinstance(part, Layer):
                found = primitive.join(found, part._all_weights())
            elif not self._made(part):
                found = primitive.join(found, (part,))
        return found

    @property
    def trainable_weights(self):
        return primitive.new_list(self._collect_weights(True))

    @property
    def non_trainable_weights(self):
        return primitive.new_list(self._collect_weights(False))

    @property
    def weights(self):
        return primitive.new_list(self._all_weights())

    trainable_variables = trainable_weights
    non_trainable_variables = non_trainable_weights
    variables = weights

    def get_weights(self):
        return [weight.numpy() for weight in self._all_weights()]

    def count_params(self):
        return primitive.some_int

    @property
    def losses(self):
        return primitive.new_list(primitive.each(keras._filled((), self.dtype), primitive.some_int))

    @property
    def metrics(self):
        return [value for value in vars(self).values() if _is_metric(value)]

    @property
    def variable_dtype(self):
        return self.dtype

    @property
    def dtype_policy(self):
        return keras.mixed_precision.Policy(self.compute_dtype)

    @property
    def input(self):
        return self._inbound_node.inputs

    @property
    def output(self):
        return self._inbound_node.outputs

    @property
    def input_shape(self):
        return _structure(keras._shape, self.input)

    @property
    def output_shape(self):
        return _structure(keras._shape, self.output)

    def get_config(self):
        return {"name": self.name, "trainable": self.trainable, "dtype": self.dtype}

    @classmethod
    def from_config(cls, config):
        return cls(**config)

    set_weights = add_loss = add_metric = add_update = reset_states = reset_state = primitive.nothing

class InputSpec:
    def __init__(self, dtype=None, shape=None, ndim=None, *rest, axes=None, **options):
        self.dtype, self.shape, self.ndim, self.axes = dtype, shape, ndim, axes
