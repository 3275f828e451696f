from builtins import _gives_text, _Inert
from collections import namedtuple

import primitive

getdoc = getsource = getfile = getsourcefile = cleandoc = _gives_text
currentframe = stack = _Inert

class _Empty: ...

class Parameter:
    empty = _Empty
    POSITIONAL_ONLY = "positional"
    POSITIONAL_OR_KEYWORD = "either"
    VAR_POSITIONAL = "surplus"
    KEYWORD_ONLY = "keyword"
    VAR_KEYWORD = "options"

    def __make__(name, kind, default=_Empty, annotation=None):
        return primitive.wrap("inspect.Parameter", (name, kind, default))

    @property
    def name(self):
        return primitive.item(self, 0)

    @property
    def kind(self):
        return primitive.item(self, 1)

    @property
    def default(self):
        default = primitive.item(self, 2)
        return _Empty if default is primitive.absent else default

    @property
    def annotation(self):
        return primitive.unknown("unmodelled", "the annotation of a parameter")

class BoundArguments:
    def __init__(self, signature, args, kwargs):
        self.signature = signature
        self.args = args
        self.kwargs = kwargs
        self.arguments = {**dict(zip(signature.parameters, args)), **kwargs}

    def apply_defaults(self):
        for name, parameter in self.signature.parameters.items():
            if parameter.default is not _Empty:
                self.arguments.setdefault(name, parameter.default)

class Signature:
    empty = _Empty

    def __init__(self, rows):
        self._rows = rows

    @property
    def parameters(self):
        return {primitive.item(row, 0): primitive.wrap("inspect.Parameter", row) for row in self._rows}

    @property
    def return_annotation(self):
        return primitive.unknown("unmodelled", "the annotation of a result")

    def bind(self, /, *args, **kwargs):
        return BoundArguments(self, args, kwargs)

    bind_partial = bind

def unwrap(function):
    wrapped = primitive.wrapped(function)
    return function if wrapped is primitive.absent else unwrap(wrapped)

def _rows_of(x):
    """The (name, kind, default) of each parameter, or an unknown."""
    sort = primitive.sort(x)
    if sort == "class":
        return _rows_of(x.__init__)[1:] if x.__init__ is not object.__init__ else ()
    if sort == "method":
        return _rows_of(x.__func__)[1:]
    if sort == "object":
        return _rows_of(x.func)[len(x.args) :] if hasattr(x, "func") else _rows_of(x.__call__)
    if not primitive.has_source(unwrap(x)):
        return primitive.unknown("unmodelled", "the signature of a library's function")
    return primitive.parameters(unwrap(x))

def signature(x, **_):
    return Signature(_rows_of(x))

FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")

def getfullargspec(x):
    rows = _rows_of(x.__func__ if ismethod(x) else x.__init__ if isclass(x) else x)

    def named(*kinds):
        return [name for name, kind, _ in rows if kind in kinds]

    given = [row for row in rows if row[2] is not primitive.absent]
    defaults = tuple([default for _, kind, default in given if kind != "keyword"])
    keyword_defaults = {name: default for name, kind, default in given if kind == "keyword"}
    surplus, options = next(named("surplus"), None), next(named("options"), None)
    names = named("positional", "either")
    return FullArgSpec(
        names, surplus, options, defaults or None, named("keyword"), keyword_defaults or None, {}
    )

def _is_of_sort(x, sort):
    return primitive.some_bool if primitive.sort(x) == "opaque" else primitive.sort(x) == sort

def isclass(x):
    return _is_of_sort(x, "class")

def isfunction(x):
    return _is_of_sort(x, "function")

def ismethod(x):
    return _is_of_sort(x, "method")

def ismodule(x):
    return _is_of_sort(x, "module")

def getmro(cls):
    return cls.__mro__
