from builtins import _unchanged

import primitive

unique = _unchanged

class auto: ...
class EnumMeta(type): ...

EnumType = EnumMeta

class Enum:
    _all = ()

    def __init_subclass__(cls, **_):
        names = primitive.own_member(cls, "__assigned__")
        if names is not primitive.absent:
            members = [cls._define(name, before) for name, before in zip(names, (None, *names))]
            cls._all = (*members,)

    @classmethod
    def _define(cls, name, before):
        value = primitive.own_member(cls, name)
        if primitive.sort(value) == "object" and isinstance(value, auto):
            if issubclass(cls, StrEnum):
                value = name.lower()
            else:
                last = 0 if before is None else getattr(cls, before)._value_
                value = last + 1 if primitive.sort(last) == "int" else primitive.some_int
        member = primitive.new_object(cls)
        primitive.merge(primitive.namespace(member), {"name": name, "value": value, "_value_": value})
        if primitive.own_member(cls, "__init__") is not primitive.absent:
            member.__init__(*(value if isinstance(value, tuple) else (value,)))
        if issubclass(cls, (str, int)):
            primitive.equate(member, value)
        setattr(cls, name, member)
        return member

    def __new__(cls, value):
        for member in cls._all:
            if member is value or member.value == value:
                return member
        return cls._missing_(value)

    @classmethod
    def _missing_(cls, value):
        raise ValueError

    @classmethod
    def _member(cls, name):
        return getattr(cls, name)

    @classmethod
    def _members(cls):
        return cls._all

    def __eq__(self, other):
        if isinstance(self, (str, int)) and not isinstance(other, Enum):
            return self.value == other
        return self is other

    def __copy__(self, *_):
        return self

    __deepcopy__ = __copy__

class StrEnum(str, Enum):
    def __str__(self):
        return self.value

class IntEnum(Enum, int):
    def __int__(self):
        return self.value

    __index__ = __int__

    def __add__(self, other):
        return self.value + other

    def __mul__(self, other):
        return self.value * other

    def __lt__(self, other):
        return self.value < other

    def __gt__(self, other):
        return self.value > other

    def __le__(self, other):
        return self.value <= other

    def __ge__(self, other):
        return self.value >= other

    __radd__ = __add__
    __rmul__ = __mul__
