import jax
import primitive

def _sizes(sample_shape):
    return (sample_shape,) if primitive.sort(sample_shape) == "int" else sample_shape

class _Distribution:
    """`_one` is like a sample, and `_score` like its log-probability."""

    def sample(self, *, seed, sample_shape=()):
        return jax._sample((*_sizes(sample_shape), *self._one.shape), self._one.dtype)

    def sample_and_log_prob(self, *, seed, sample_shape=()):
        sample = self.sample(seed=seed, sample_shape=sample_shape)
        return sample, self.log_prob(sample)

    def log_prob(self, value):
        return self._score * jax.numpy.zeros_like(value, self._score.dtype)

    prob = log_prob

    def mode(self):
        return self._one

    def entropy(self):
        return self._score

class Categorical(_Distribution):
    def __init__(self, logits=None, probs=None, dtype="int64"):
        given = jax.nn.softmax(probs if logits is None else logits)
        score = given.sum(-1)
        primitive.set_fields(self, logits=given, probs=given, _score=score, _one=score.astype(dtype))

class Normal(_Distribution):
    def __init__(self, loc, scale):
        one = jax.numpy.true_divide(loc, scale)
        primitive.set_fields(self, loc=one, scale=one, _score=one, _one=one)

    mean = stddev = _Distribution.mode

class MultivariateNormalDiag(Normal):
    def __init__(self, loc=None, scale_diag=None):
        one = jax.numpy.true_divide(1 if loc is None else loc, 1 if scale_diag is None else scale_diag)
        primitive.set_fields(self, loc=one, scale_diag=one, _score=one.sum(-1), _one=one)

    def log_prob(self, value):
        return (self._one * value).sum(-1)

    prob = log_prob
