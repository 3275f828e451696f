"""A layer is a function that makes its parameters, and one that applies them."""

import jax

def Dense(out_dim, *rest, **options):
    def initialise(rng, shape):
        return (*shape[:-1], out_dim), (
            jax._sample((shape[-1], out_dim), "float32"),
            jax._sample(out_dim, "float32"),
        )

    return initialise, lambda params, inputs, **options: jax.numpy.dot(inputs, params[0]) + params[1]

def elementwise(fun, **settings):
    return lambda rng, shape: (shape, ()), lambda params, inputs, **options: fun(inputs, **settings)

Relu = elementwise(jax.nn.relu)
Tanh = elementwise(jax.nn.tanh)
Sigmoid = elementwise(jax.nn.sigmoid)
Softplus = elementwise(jax.nn.softplus)
Softmax = elementwise(jax.nn.softmax)
LogSoftmax = elementwise(jax.nn.log_softmax)

def FanOut(num):
    return lambda rng, shape: ([shape] * num, ()), lambda params, inputs, **options: [inputs] * num

def serial(*layers):
    def initialise(rng, shape):
        params = []
        for make, _ in layers:
            shape, own = make(rng, shape)
            params.append(own)
        return shape, params

    def apply(params, inputs, **options):
        for (_, run), own in zip(layers, params):
            inputs = run(own, inputs, **options)
        return inputs

    return initialise, apply

def parallel(*layers):
    def initialise(rng, shapes):
        made = [make(rng, shape) for (make, _), shape in zip(layers, shapes)]
        return (*[shape for shape, _ in made],), (*[own for _, own in made],)

    return initialise, lambda params, inputs, **options: [
        run(own, x, **options) for (_, run), own, x in zip(layers, params, inputs)
    ]
