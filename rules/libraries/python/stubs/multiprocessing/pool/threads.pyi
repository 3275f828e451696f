from builtins import _in_any_order
from concurrent.futures import Future

import primitive

class _Result(Future):
    get = Future.result
    wait = primitive.nothing

class ThreadPool:
    close = join = terminate = __exit__ = primitive.nothing

    def __init__(self, processes=None, initializer=None, initargs=()):
        if initializer is not None:
            initializer(*initargs)

    def __enter__(self):
        return self

    def apply(self, func, args=(), kwds={}):
        return func(*args, **kwds)

    def apply_async(self, func, args=(), kwds={}, callback=None, error_callback=None):
        value = func(*args, **kwds)
        if callback is not None:
            callback(value)
        return _Result(value)

    def map(self, func, iterable, chunksize=None):
        return [func(item) for item in iterable]

    def starmap(self, func, iterable, chunksize=None):
        return [func(*row) for row in iterable]

    def imap(self, func, iterable, chunksize=None):
        return iter(self.map(func, iterable))

    def imap_unordered(self, func, iterable, chunksize=None):
        return iter(_in_any_order((*self.map(func, iterable),)))
