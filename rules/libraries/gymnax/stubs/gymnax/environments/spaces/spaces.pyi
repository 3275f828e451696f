import jax

class Space: ...

class Discrete(Space):
    shape = ()

    def __init__(self, num_categories):
        self.n = num_categories

    def sample(self, key):
        return jax._sample((), "int32")

class Box(Space):
    def __init__(self, low, high, shape, dtype="float32"):
        self.low, self.high, self.shape, self.dtype = low, high, shape, dtype

    def sample(self, key):
        return jax._sample(self.shape, self.dtype)
