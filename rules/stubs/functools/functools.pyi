from builtins import _unchanged

import primitive

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
cache = _unchanged

class partial:
    def __init__(self, func, /, *args, **keywords):
        self.func = func
        self.args = args
        self.keywords = keywords

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**self.keywords, **keywords})

def partialmethod(func, /, *first, **fixed):
    return lambda self, /, *args, **keywords: func(self, *first, *args, **{**fixed, **keywords})

# A function takes its `__name__` from what it wraps.
def update_wrapper(wrapper, wrapped, *_, **__):
    if wrapper is not wrapped:
        wrapper.__wrapped__ = wrapped
    if primitive.sort(wrapper) == "object":
        wrapper.__name__ = getattr(wrapped, "__name__", primitive.some_text)
    return wrapper

def wraps(wrapped, *_, **__):
    return lambda wrapper: update_wrapper(wrapper, wrapped)

def reduce(function, iterable, initial=primitive.absent):
    items = (*iterable,)
    if initial is primitive.absent:
        initial, items = items[0], items[1:]
    for item in items:
        initial = function(initial, item)
    return initial

def lru_cache(maxsize=128, typed=False):
    return maxsize if primitive.sort(maxsize) == "function" else _unchanged

class cached_property:
    def __init__(self, func):
        self.func = func

    def __get__(self, instance, owner=None):
        value = self.func(instance)
        primitive.set_plainly(instance, self.func.__name__, value)
        return value

def total_ordering(cls):
    if primitive.own_member(cls, "__lt__") is not primitive.absent:
        cls.__le__ = lambda self, other: self < other or self == other
    return cls

def cmp_to_key(compare):
    return lambda item: primitive.some_float
