import primitive

class AbstractContextManager:
    __exit__ = primitive.nothing

    def __enter__(self):
        return self

class ContextDecorator:
    def _recreate_cm(self):
        return self

    def __call__(self, function):
        def managed(*args, **kwargs):
            with self._recreate_cm():
                return function(*args, **kwargs)

        return managed

class nullcontext(AbstractContextManager):
    def __init__(self, enter_result=None):
        self.enter_result = enter_result

    def __enter__(self):
        return self.enter_result

closing = redirect_stdout = redirect_stderr = nullcontext

class suppress(AbstractContextManager):
    def __init__(self, *classes):
        self._classes = classes

    def __exit__(self, kind, exception, traceback):
        return exception is not None and isinstance(exception, self._classes)

class _GeneratorContextManager(AbstractContextManager, ContextDecorator):
    def __init__(self, function, args, kwargs):
        primitive.set_fields(self, call=(function, args, kwargs), gen=function(*args, **kwargs))

    def _recreate_cm(self):
        return _GeneratorContextManager(*self.call)

    def __enter__(self):
        return self.gen.send(None)

    def __exit__(self, kind, exception, traceback):
        for _ in primitive.resumption(self.gen, exception is not None, exception):
            break
        return exception is not None

def contextmanager(function):
    return lambda *args, **kwargs: _GeneratorContextManager(function, args, kwargs)

class ExitStack(AbstractContextManager):
    _exits = ()

    def enter_context(self, manager):
        entered = manager.__enter__()
        self._exits = (manager.__exit__, *self._exits)
        return entered

    def callback(self, function, /, *args, **kwargs):
        self._exits = (lambda *_: function(*args, **kwargs) and None, *self._exits)
        return function

    def close(self):
        self.__exit__(None, None, None)

    def __exit__(self, kind, exception, traceback):
        exits, self._exits = self._exits, ()
        was_raised = exception is not None
        for leave in exits:
            outcome = leave(kind, exception, traceback)
            if primitive.is_known(outcome) and outcome:
                kind = exception = traceback = None
        return was_raised and exception is None
