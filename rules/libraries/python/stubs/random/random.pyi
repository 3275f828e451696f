from builtins import _gives_float, _in_any_order, _Inert

import primitive

random = uniform = gauss = normalvariate = betavariate = expovariate = triangular = _gives_float
getstate = _Inert

def randint(*_, **__):
    return primitive.dynamic

randrange = getrandbits = randint

def choice(seq):
    return primitive.any_of((*seq,))[0]

def choices(population, weights=None, *, cum_weights=None, k=1):
    return [*primitive.as_long_as(primitive.any_of((*population,)), primitive.each(None, k))]

def sample(population, k):
    return choices(population, k=k)

def shuffle(items):
    if primitive.sort(items) == "list":
        primitive.set_items(items, _in_any_order(primitive.items(items)))

def Random(seed=None):
    return primitive.library("random")

SystemRandom = Random
