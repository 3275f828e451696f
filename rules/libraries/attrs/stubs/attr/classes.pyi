"""The classes of attrs, under both its old and its new names."""

import dataclasses

import primitive

NOTHING = dataclasses.MISSING

class Factory:
    def __init__(self, factory, takes_self=False):
        primitive.set_fields(self, factory=factory, takes_self=takes_self)

class _Attribute:
    converter = alias = None

    def __init__(self, default=NOTHING, *, factory=None, init=True, kw_only=False, **options):
        primitive.set_fields(
            self, _default=default if factory is None else Factory(factory), init=init, kw_only=kw_only
        )
        primitive.merge(primitive.namespace(self), options)

    def default(self, function):
        self._default = Factory(function, True)
        return function

    def validator(self, function):
        return function

ib = attrib = field = _Attribute

def _is_attribute(x):
    return primitive.sort(x) == "object" and isinstance(x, _Attribute)

def _names(cls, member):
    names = primitive.own_member(cls, member)
    return () if names is primitive.absent else names

def _attributes(cls, auto_attribs):
    assigned = [
        name for name in _names(cls, "__assigned__") if _is_attribute(primitive.own_member(cls, name))
    ]
    found = dict(getattr(cls, "__attrs_attrs__", {}))
    for name in (*_names(cls, "__annotated__"), *assigned):
        declared = primitive.own_member(cls, name)
        if declared is not primitive.absent and _is_attribute(declared):
            found[name] = declared
        elif auto_attribs and not assigned:
            found[name] = _Attribute(NOTHING if declared is primitive.absent else declared)
    return found

def define(maybe_cls=None, *, auto_attribs=True, init=True, **_):
    if maybe_cls is None:
        return lambda cls: define(cls, auto_attribs=auto_attribs, init=init)
    maybe_cls.__attrs_attrs__ = _attributes(maybe_cls, auto_attribs)
    maybe_cls.__attrs_init__ = _initialise
    if init and primitive.own_member(maybe_cls, "__init__") is primitive.absent:
        maybe_cls.__init__ = _initialise
    maybe_cls.__eq__ = _equals
    return maybe_cls

mutable = frozen = dataclass = define

def s(maybe_cls=None, *, auto_attribs=False, **options):
    return define(maybe_cls, auto_attribs=auto_attribs, **options)

attrs = s

def _initialise(self, /, *args, **kwargs):
    attributes = self.__attrs_attrs__
    by_position = [name for name, attribute in attributes.items() if attribute.init and not attribute.kw_only]
    given = dict(zip(by_position, args))
    for name, attribute in attributes.items():
        value = (
            given[name]
            if name in given
            else kwargs.get(attribute.alias or name.lstrip("_"), attribute._default)
        )
        if primitive.sort(value) == "object" and isinstance(value, Factory):
            value = value.factory(self) if value.takes_self else value.factory()
        if value is not NOTHING:
            primitive.set_plainly(
                self, name, value if attribute.converter is None else attribute.converter(value)
            )
        elif attribute.init:
            primitive.set_plainly(self, name, primitive.unknown("argument", "no argument for " + name))
    finish = primitive.special(self, "__attrs_post_init__")
    if finish is not None:
        finish()

def _equals(self, other):
    if primitive.sort(other) != "object" or type(other) is not type(self):
        return NotImplemented
    return all(getattr(self, name) == getattr(other, name) for name in self.__attrs_attrs__)

def has(cls):
    return hasattr(cls, "__attrs_attrs__")

def asdict(inst, recurse=True, **_):
    values = {name: getattr(inst, name) for name in inst.__attrs_attrs__}
    return {
        name: asdict(value) if recurse and primitive.sort(value) == "object" and has(value) else value
        for name, value in values.items()
    }

def evolve(inst, /, **changes):
    kept = {name.lstrip("_"): getattr(inst, name) for name, part in inst.__attrs_attrs__.items() if part.init}
    return type(inst)(**{**kept, **changes})
