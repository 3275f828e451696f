from builtins import _named_in

import primitive

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")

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

def cache(function):
    results = {}

    def remembering(*args, **kwargs):
        key = (*args, *kwargs.items())
        result = primitive.lookup(results, key)
        if result is not primitive.absent:
            return primitive.present(result)
        result = results[key] = function(*args, **kwargs)
        return result

    remembering.cache_clear = results.clear
    return update_wrapper(remembering, function)

def lru_cache(maxsize=128, typed=False):
    return cache(maxsize) if callable(maxsize) is True else cache

class singledispatch:
    _place = 0

    def __init__(self, function):
        self.__wrapped__ = function
        self._cases = ()

    def register(self, cls, function=None):
        if primitive.sort(cls) == "function":
            name = primitive.parameters(cls)[self._place][0]
            cls, function = _named_in(primitive.home(cls), primitive.annotation(cls, name)), cls
        if function is None:
            return lambda function: self.register(cls, function)
        self._cases = (*self._cases, (cls, function))
        return function

    def dispatch(self, cls):
        best, chosen = object, self.__wrapped__
        for other, function in self._cases:
            if issubclass(cls, other) and (primitive.sort(other) != "class" or issubclass(other, best)):
                best, chosen = other if primitive.sort(other) == "class" else best, function
        return chosen

    def __call__(self, /, *args, **kwargs):
        return self.dispatch(type(args[self._place]))(*args, **kwargs)

class singledispatchmethod(singledispatch):
    _place = 1

    def __get__(self, instance, owner=None):
        return partial(self, instance)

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
