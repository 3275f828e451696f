from builtins import _import_deferred

import primitive

class NoneType:
    def __make__():
        return None

class EllipsisType: ...
class NotImplementedType: ...

class FunctionType:
    cache_clear = primitive.nothing
    __globals__ = __closure__ = __defaults__ = __kwdefaults__ = primitive.inert

    def __make__(code, *_, **__):
        return primitive.part(code, 0)

    @property
    def __code__(self):
        return primitive.wrap("types.CodeType", self)

    @property
    def __name__(self):
        wrapped = primitive.wrapped(self)
        return primitive.name_of(self) if wrapped is primitive.absent else wrapped.__name__

    __qualname__ = __name__

    @property
    def __module__(self):
        return primitive.module_of(self)

    @property
    def __annotations__(self):
        return {}

    @property
    def __dict__(self):
        return {}

    def __call__(self, /, *args, **kwargs):
        return self(*args, **kwargs)

    def __get__(self, receiver, cls=None):
        return self if receiver is None else primitive.bind(self, receiver)

class CodeType:
    @property
    def co_varnames(self):
        return tuple([name for name, _, _ in primitive.parameters(primitive.part(self, 0))])

    @property
    def co_argcount(self):
        rows = primitive.parameters(primitive.part(self, 0))
        return len([kind for _, kind, _ in rows if kind == "positional" or kind == "either"])

LambdaType = FunctionType

class MethodType:
    def __make__(function, receiver):
        return primitive.bind(function, receiver)

    @property
    def __func__(self):
        return primitive.part(self, 0)

    @property
    def __self__(self):
        return primitive.part(self, 1)

    def __call__(self, /, *args, **kwargs):
        return self(*args, **kwargs)

    def __getattr__(self, name):
        return getattr(self.__func__, name)

class ModuleType:
    def __init__(self, name, doc=None):
        self.__name__ = name

    def __getattr__(self, name):
        if name == "__name__":
            return primitive.name_of(self)
        own = primitive.namespace(self)
        # A package gives its modules as attributes, whether or not they were imported yet.
        if primitive.has_module(self.__name__ + "." + name):
            return primitive.import_module(self.__name__ + "." + name)
        source = primitive.deferred(self, name)
        if source is not None:
            return _import_deferred(self, name, source)
        if "__getattr__" in own:
            return own["__getattr__"](name)
        for library in own.get(".wildcards", ()):
            return getattr(library, name)
        raise AttributeError

class SimpleNamespace:
    def __init__(self, **fields):
        primitive.merge(primitive.namespace(self), fields)

def MappingProxyType(mapping):
    return mapping
