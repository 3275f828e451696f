"""A thread runs its work at once. What a process does is not followed, since its changes stay with it."""

from builtins import _in_any_order

import primitive

class Future:
    cancel = exception = primitive.nothing

    def __init__(self, value):
        self._value = value

    def result(self, timeout=None):
        return self._value

    def done(self):
        return primitive.some_bool

    def add_done_callback(self, function):
        function(self)

class ThreadPoolExecutor:
    shutdown = __exit__ = primitive.nothing

    def __init__(self, max_workers=None, thread_name_prefix="", initializer=None, initargs=()):
        if initializer is not None:
            initializer(*initargs)

    def __enter__(self):
        return self

    def submit(self, function, /, *args, **kwargs):
        return Future(function(*args, **kwargs))

    def map(self, function, *iterables, **_):
        return iter([function(*row) for row in zip(*iterables)])

def as_completed(futures, timeout=None):
    return iter(_in_any_order((*futures,)))

def wait(futures, *_, **__):
    return [*futures], []
