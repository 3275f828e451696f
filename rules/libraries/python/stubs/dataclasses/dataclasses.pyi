from copy import deepcopy

import primitive

class _Missing: ...

MISSING = primitive.wrap("dataclasses._Missing", None)
KW_ONLY = InitVar = _Missing

class FrozenInstanceError(AttributeError): ...

class Field:
    name = None
    default = default_factory = MISSING
    init = repr = compare = True
    kw_only = False

    def __init__(self, **options):
        primitive.merge(primitive.namespace(self), options)

    @property
    def metadata(self):
        return {}

    @property
    def type(self):
        return primitive.unknown("unmodelled", "the type of a field")

field = Field

def dataclass(cls=None, /, *, init=True, eq=True, kw_only=False, **_):
    if cls is None:
        return lambda cls: dataclass(cls, init=init, eq=eq, kw_only=kw_only)
    # Fields are worked out when they are used, since a module may define many classes that never are.
    cls.__dataclass_fields__ = mark = _Fields(cls, kw_only)
    if init and primitive.own_member(cls, "__init__") is primitive.absent:
        def __init__(self, /, *args, **kwargs):
            _initialise(self, mark, args, kwargs)

        cls.__init__ = __init__
    if eq and primitive.own_member(cls, "__eq__") is primitive.absent:
        cls.__eq__ = _equals
    return cls

def _equals(self, other):
    if primitive.sort(other) != "object" or type(other) is not type(self):
        return NotImplemented
    return all(
        getattr(self, field.name) == getattr(other, field.name) for field in fields(self) if field.compare
    )

class _Fields:
    def __init__(self, owner, kw_only):
        self.owner = owner
        self.kw_only = kw_only
        self.found = self.defaults = None

    def prepare(self):
        """Sort the fields once, so that an instance gets all its plain defaults in one write."""
        fields = [field for field in self.described().values() if field.init or _has_default(field)]
        self.positional = (*[field.name for field in fields if field.init and not field.kw_only],)
        self.others = (*[field for field in fields if not _is_plain(field.default)],)
        self.defaults = {field.name: field.default for field in fields}

    def described(self):
        found = self.found
        if found is None:
            found = self.found = _fields_of(self.owner)
        return found

    def __iter__(self):
        return primitive.keys(self.described())

    def __getitem__(self, name):
        return self.described()[name]

    def __getattr__(self, name):
        return getattr(self.described(), name)

def _fields_of(cls):
    found = {}
    for base in primitive.mro(cls)[::-1]:
        names = primitive.own_member(base, "__annotated__")
        if names is not primitive.absent:
            _add_fields(found, base, names)
    return found

def _add_fields(found, cls, names):
    mark = getattr(cls, "__dataclass_fields__", None)
    if mark is not None and mark.owner is cls:
        for name in names:
            primitive.put(found, name, _described(cls, name, mark.kw_only))

def _described(cls, name, kw_only):
    default = primitive.own_member(cls, name)
    if default is primitive.absent:
        default = getattr(cls, name, MISSING)
    if primitive.sort(default) == "object" and isinstance(default, Field):
        return Field(**{"kw_only": kw_only, **default.__dict__, "name": name})
    return Field(name=name, default=default, kw_only=kw_only)

def _has_default(field):
    return field.default is not MISSING or field.default_factory is not MISSING

def _is_plain(default):
    return default is not MISSING and primitive.sort(default) != "descriptor"

def _initialise(instance, mark, args, kwargs):
    if mark.defaults is None:
        mark.prepare()
    if args:
        for name, given in primitive.zipped((mark.positional, args)):
            primitive.put(kwargs, name, given)
    is_exact = primitive.is_known(primitive.length(primitive.keys(kwargs)))
    if is_exact and primitive.class_of(instance).__setattr__ is primitive.set_plainly:
        primitive.merge(primitive.namespace(instance), mark.defaults)
        primitive.merge(primitive.namespace(instance), kwargs)
        remaining = mark.others
    else:
        remaining = mark.found.values()
    for field in remaining:
        given = primitive.lookup(kwargs, field.name)
        # After `**unknown` the field is unknown, which covers its default too.
        _set_field(instance, field, given if is_exact else primitive.present(given))
    finish = primitive.special(instance, "__post_init__")
    if finish is not None:
        wanted = primitive.parameters(finish.__func__)[1:]
        finish(*[getattr(instance, name) for name, kind, _ in wanted if name in mark.found])

def _set_field(instance, field, given):
    if given is not primitive.absent:
        primitive.set(instance, field.name, primitive.present(given))
    elif field.default_factory is not MISSING:
        primitive.set(instance, field.name, field.default_factory())
    elif field.default is not MISSING:
        primitive.set(instance, field.name, field.default)
    elif field.init:
        primitive.set(instance, field.name, primitive.unknown("argument", "no argument for " + field.name))

def is_dataclass(x):
    return hasattr(x, "__dataclass_fields__")

def fields(x):
    return primitive.values(x.__dataclass_fields__.described()) if primitive.is_known(x) else x

def _plain(x):
    return asdict(x) if primitive.sort(x) == "object" and is_dataclass(x) else deepcopy(x)

def asdict(x, dict_factory=dict):
    return dict_factory([(field.name, _plain(getattr(x, field.name))) for field in fields(x)])

def astuple(x):
    return tuple([getattr(x, field.name) for field in fields(x)])

def replace(x, /, **changes):
    kept = {field.name: getattr(x, field.name) for field in fields(x) if field.init}
    return type(x)(**{**kept, **changes})
