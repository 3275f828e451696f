from builtins import _unchanged, _unchanging_decorator
from collections import _Record, namedtuple

import primitive

TYPE_CHECKING = False
overload = final = override = runtime_checkable = no_type_check = reveal_type = _unchanged
dataclass_transform = deprecated = _unchanging_decorator

class Any: ...
class Generic: ...
class Protocol: ...

class Union:
    @staticmethod
    def _member(options):
        return options

class Optional:
    @staticmethod
    def _member(option):
        return option, type(None)

def TypeVar(*_, **__):
    return Any

ParamSpec = TypeVarTuple = ForwardRef = TypeVar

def NewType(name, base):
    return _unchanged

def cast(_, value):
    return value

def get_type_hints(x, *_, **__):
    names = getattr(x, "__annotated__", ()) if primitive.sort(x) == "class" else (primitive.some_text,)
    return {name: primitive.unknown("unmodelled", "an annotation") for name in names}

class NamedTuple(_Record):
    def __make__(typename, fields):
        return namedtuple(typename, [name for name, _ in fields])

    def __init_subclass__(cls):
        if NamedTuple in primitive.bases(cls):
            cls._fields = getattr(cls, "__annotated__", ())

    @classmethod
    def _given(cls, name, kwargs):
        return kwargs[name] if name in kwargs else getattr(cls, name)

class TypedDict:
    def __make__(*_, **__):
        return dict

    def __new__(cls, /, *args, **kwargs):
        return dict(*args, **kwargs)
