import primitive

class AbstractContextManager:
    __exit__ = primitive.nothing

    def __enter__(self):
        return self

class ContextDecorator:
    def __call__(self, function):
        return function

class nullcontext(AbstractContextManager, ContextDecorator):
    def __init__(self, enter_result=None):
        self.enter_result = enter_result

    def __enter__(self):
        return self.enter_result

closing = redirect_stdout = redirect_stderr = nullcontext

def suppress(*_):
    return nullcontext()

class _Generated(AbstractContextManager, ContextDecorator):
    """Generators run to their end at once, so what follows the `yield` comes before the block."""

    def __init__(self, start):
        self.start = start

    def __enter__(self):
        return next(self.start(), None)

def contextmanager(function):
    return lambda *args, **kwargs: _Generated(lambda: function(*args, **kwargs))

class ExitStack(AbstractContextManager):
    close = callback = primitive.nothing

    def enter_context(self, manager):
        return manager.__enter__()
