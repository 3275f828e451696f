"""A distribution keeps two tensors: one shaped like its batch, and one like a single draw."""

import primitive
import torch

class Distribution:
    has_rsample = primitive.some_bool

    def __init__(self, batch_shape=(), event_shape=(), validate_args=None):
        self._describe(torch.empty(batch_shape), torch.empty((*batch_shape, *event_shape)))

    # PyTorch has these as properties, so a subclass reaches them through `super()`.
    @property
    def probs(self):
        return self._chances

    logits = probs

    def _describe(self, batch, draw):
        self._batch = batch
        self._draw = draw

    @property
    def batch_shape(self):
        return self._batch.shape

    @property
    def event_shape(self):
        return torch.Size(self._draw.shape[self._batch.dim() :])

    def sample(self, sample_shape=()):
        return self._draw.new_empty((*sample_shape, *self._draw.shape))

    rsample = sample

    def log_prob(self, value):
        each = torch._scored(self._draw, value)
        return _without_last(each, self._draw.dim() - self._batch.dim()).to(self._batch.dtype)

    def entropy(self):
        return self._batch

    @property
    def mean(self):
        return torch.empty_like(self._draw, dtype=self._batch.dtype)

    variance = stddev = mean

    @property
    def mode(self):
        return self._draw

    def expand(self, batch_shape):
        expanded = Distribution()
        expanded._describe(
            self._batch.new_empty(batch_shape), self._draw.new_empty((*batch_shape, *self.event_shape))
        )
        return expanded

    @staticmethod
    def set_default_validate_args(value): ...

def _together(*parameters):
    """The parameters as tensors of one shape. Numbers take the dtype of the first tensor."""
    tensors = [x for x in parameters if primitive.sort(x) not in ("int", "float")]
    dtype = tensors[0].dtype if tensors else torch.get_default_dtype()
    return torch.broadcast_tensors(*[torch.as_tensor(x, dtype) for x in parameters])

class _Scalar(Distribution):
    """Each draw is one number."""

    def _take(self, *parameters):
        together = _together(*parameters)
        self._describe(together[0], together[0])
        return together

    def log_prob(self, value):
        return torch._scored(self._batch, value) + value

    cdf = icdf = log_prob

class _Located(_Scalar):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._take(loc, scale)

class Normal(_Located): ...
class LogNormal(_Located): ...
class Laplace(_Located): ...
class Cauchy(_Located): ...
class Gumbel(_Located): ...

class StudentT(_Scalar):
    def __init__(self, df, loc=0.0, scale=1.0, validate_args=None):
        self.df, self.loc, self.scale = self._take(df, loc, scale)

class Uniform(_Scalar):
    def __init__(self, low, high, validate_args=None):
        self.low, self.high = self._take(low, high)

class Beta(_Scalar):
    def __init__(self, concentration1, concentration0, validate_args=None):
        self.concentration1, self.concentration0 = self._take(concentration1, concentration0)

class Gamma(_Scalar):
    def __init__(self, concentration, rate, validate_args=None):
        self.concentration, self.rate = self._take(concentration, rate)

class _Rated(_Scalar):
    def __init__(self, rate, validate_args=None):
        (self.rate,) = self._take(rate)

class Exponential(_Rated): ...
class Poisson(_Rated): ...

class HalfNormal(_Scalar):
    def __init__(self, scale, validate_args=None):
        (self.scale,) = self._take(scale)

class _Chance(_Scalar):
    def __init__(self, probs=None, logits=None, validate_args=None):
        self._chances = self._take(logits if probs is None else probs)[0]

class Bernoulli(_Chance): ...
class Geometric(_Chance): ...

class RelaxedBernoulli(_Chance):
    def __init__(self, temperature, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)

class _Counted(_Scalar):
    def __init__(self, total_count=1, probs=None, logits=None, validate_args=None):
        self._chances, self.total_count = self._take(logits if probs is None else probs, total_count)

class Binomial(_Counted): ...
class NegativeBinomial(_Counted): ...

class Categorical(Distribution):
    def __init__(self, probs=None, logits=None, validate_args=None):
        self._chances = torch.true_divide(logits if probs is None else probs, 1)
        self._describe(self.probs.sum(-1), self.probs.argmax(-1))

class _Vector(Distribution):
    """Each draw is a vector as long as the last axis of a parameter."""

    def _take(self, parameter):
        draw = torch.true_divide(parameter, 1)
        self._describe(draw.sum(-1), draw)
        return draw

class OneHotCategorical(_Vector):
    def __init__(self, probs=None, logits=None, validate_args=None):
        self._chances = self._take(logits if probs is None else probs)

class OneHotCategoricalStraightThrough(OneHotCategorical): ...

class RelaxedOneHotCategorical(OneHotCategorical):
    def __init__(self, temperature, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)

class Multinomial(OneHotCategorical):
    def __init__(self, total_count=1, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)

class Dirichlet(_Vector):
    def __init__(self, concentration, validate_args=None):
        self.concentration = self._take(concentration)

class MultivariateNormal(_Vector):
    def __init__(
        self, loc, covariance_matrix=None, precision_matrix=None, scale_tril=None, validate_args=None
    ):
        matrix = [x for x in (covariance_matrix, precision_matrix, scale_tril) if x is not None][0]
        self.loc = self._take(loc + torch.sum(matrix, -1))
        self.covariance_matrix = self.precision_matrix = self.scale_tril = torch.diag_embed(self.loc)

class Independent(Distribution):
    def __init__(self, base_distribution, reinterpreted_batch_ndims, validate_args=None):
        self.base_dist = base_distribution
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self._describe(
            _without_last(base_distribution._batch, reinterpreted_batch_ndims), base_distribution._draw
        )

    def sample(self, sample_shape=()):
        return self.base_dist.sample(sample_shape)

    def rsample(self, sample_shape=()):
        return self.base_dist.rsample(sample_shape)

    def log_prob(self, value):
        return _without_last(self.base_dist.log_prob(value), self.reinterpreted_batch_ndims)

    @property
    def mode(self):
        return self.base_dist.mode

class MixtureSameFamily(Distribution):
    def __init__(self, mixture_distribution, component_distribution, validate_args=None):
        self.mixture_distribution = mixture_distribution
        self.component_distribution = component_distribution
        batch = component_distribution._batch
        self._describe(batch.sum(-1), component_distribution._draw.select(batch.dim() - 1, 0))

class TransformedDistribution(Distribution):
    """Its transforms are taken to keep shapes, as all the usual ones do."""

    def __init__(self, base_distribution, transforms, validate_args=None):
        self.base_dist = base_distribution
        self.transforms = transforms if isinstance(transforms, list) else [transforms]
        self._describe(base_distribution._batch, base_distribution._draw)

def _without_last(x, total):
    return x.new_empty(x.shape[: x.dim() - total])

def kl_divergence(p, q):
    return p._batch + q._batch
