import primitive

class _Inert:
    """A plot, a log or a progress display. All that is done with it gives it again."""

    def __make__(*_, **__):
        return primitive.inert

    def __call__(self, /, *args, **_):
        if len(args) == 1:
            return args[0] if primitive.sort(args[0]) == "function" else self
        # As in `signal.signal(number, handler)`.
        if len(args) > 1 and (primitive.sort(args[1]) == "function" or primitive.sort(args[1]) == "method"):
            primitive.expose(args[1], "unmodelled", "a function that a library calls back")
        return self

    def __getattr__(self, *_):
        return self

    __getitem__ = __enter__ = __neg__ = __mod__ = __getattr__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __getattr__
    __setitem__ = __exit__ = primitive.nothing

    def __iter__(self):
        return primitive.each(self, primitive.dynamic)

    def __len__(self):
        return primitive.some_int

    __int__ = __len__

    def __float__(self):
        return primitive.some_float

    def __eq__(self, _):
        return primitive.some_bool

    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __eq__

def _unchanged(x, *_, **__):
    return x

def _unchanging_decorator(*_, **__):
    return _unchanged

def _transparent(function=None, *_, **__):
    """A decorator that may be given options first."""
    sort = primitive.sort(function)
    return function if sort == "function" or sort == "class" or sort == "descriptor" else _unchanged

def _gives_text(*_, **__):
    return primitive.some_text

def _gives_float(*_, **__):
    return primitive.some_float

def _gives_int(*_, **__):
    return primitive.some_int

def _gives_bool(*_, **__):
    return primitive.some_bool

def _gives_texts(*_, **__):
    return [*primitive.each(primitive.some_text, primitive.dynamic)]

def _surely(test):
    """False where the test could go either way."""
    return primitive.is_known(test) and test
