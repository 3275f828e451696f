import primitive

class NoneType:
    def __make__():
        return None

class EllipsisType: ...
class NotImplementedType: ...

class FunctionType:
    cache_clear = primitive.nothing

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
        if "__getattr__" in own:
            return own["__getattr__"](name)
        # A package gives its modules as attributes, whether or not they were imported yet.
        if primitive.has_module(self.__name__ + "." + name):
            return primitive.import_module(self.__name__ + "." + name)
        for library in own.get(".wildcards", ()):
            return getattr(library, name)
        raise AttributeError

class SimpleNamespace:
    def __init__(self, **fields):
        primitive.merge(primitive.namespace(self), fields)

def MappingProxyType(mapping):
    return mapping
