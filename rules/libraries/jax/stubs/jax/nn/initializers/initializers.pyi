import jax

Initializer = object

def zeros(key, shape, dtype=None, *rest, **options):
    return jax._sample(shape, dtype)

ones = zeros

def normal(*settings, dtype=None, **options):
    return zeros if dtype is None else lambda key, shape, dtype=dtype: jax._sample(shape, dtype)

uniform = truncated_normal = constant = orthogonal = delta_orthogonal = variance_scaling = normal
glorot_normal = glorot_uniform = xavier_normal = xavier_uniform = lecun_normal = lecun_uniform = normal
he_normal = he_uniform = kaiming_normal = kaiming_uniform = zeros_init = ones_init = normal
