import primitive

def _set_namespace(instance, entries):
    primitive.merge(primitive.namespace(instance), entries)
    if entries is instance:
        primitive.set_entries(instance, primitive.namespace(instance))
    else:
        primitive.expose((instance, entries), "attribute", "an object and a dict share their entries")

class object:
    __new__ = primitive.new_object
    __init__ = primitive.nothing
    __getattribute__ = primitive.get_plainly
    __setattr__ = primitive.set_plainly
    __class__ = property(primitive.class_of)
    __dict__ = property(primitive.namespace, _set_namespace)
    __doc__ = primitive.some_text
    __module__ = primitive.some_text
    __init_subclass__ = classmethod(primitive.nothing)

    def __delattr__(self, name):
        primitive.set_plainly(self, name, primitive.absent)

    def __contains__(self, wanted):
        return wanted in (*self,)

class type:
    __name__ = property(primitive.name_of)
    __qualname__ = property(primitive.name_of)
    __str__ = primitive.class_text
    __mro__ = property(primitive.mro)

    def __make__(x, bases=None, members=None):
        if bases is None:
            return primitive.class_of(x)
        return primitive.unknown("metaclass", "a class made by calling type")

    @property
    def __module__(cls):
        return primitive.module_of(cls)

    @property
    def __bases__(cls):
        return primitive.bases(cls)

    @property
    def __dict__(cls):
        return _ClassNamespace(cls)

    def mro(cls):
        return [*primitive.mro(cls)]

    def __getitem__(cls, key):
        return cls._member(key) if hasattr(cls, "_member") else cls

    def __iter__(cls):
        return cls._members()

    def __len__(cls):
        return len(cls._members())

    # A union of classes serves only as the second argument of `isinstance`.
    def __or__(cls, other):
        return (cls, type(None) if other is None else other)

    __ror__ = __or__

class _ClassNamespace:
    def __init__(self, cls):
        self.cls = cls

    def __contains__(self, name):
        return primitive.own_member(self.cls, name) is not primitive.absent

    def get(self, name, default=None):
        return primitive.own_member(self.cls, name) if name in self else default

    def __getitem__(self, name):
        return getattr(self.cls, name)

    def __iter__(self):
        return primitive.each(primitive.some_text, primitive.dynamic)

    keys = __iter__

    def items(self):
        return [(name, self[name]) for name in self]

class _Descriptor:
    @property
    def fget(self):
        return primitive.part(self, 0)

    __func__ = fget

    def setter(self, function):
        return property(self.fget, function)

    def getter(self, function):
        return property(function, primitive.part(self, 1))

    def deleter(self, function):
        return self

class slice:
    def __make__(start, stop=primitive.absent, step=None):
        if stop is primitive.absent:
            return primitive.slice(None, start, None)
        return primitive.slice(start, stop, step)

    @property
    def start(self):
        return primitive.part(self, 0)

    @property
    def stop(self):
        return primitive.part(self, 1)

    @property
    def step(self):
        return primitive.part(self, 2)

    def indices(self, length):
        step = 1 if self.step is None else self.step
        low, high = (0, length) if step > 0 else (-1, length - 1)

        def place(bound, default):
            return default if bound is None else max(bound + length, low) if bound < 0 else min(bound, high)

        return place(self.start, low if step > 0 else high), place(self.stop, high if step > 0 else low), step

def getattr(x, name, default=primitive.absent):
    if default is primitive.absent:
        return primitive.get(x, name)
    try:
        return primitive.get(x, name)
    except AttributeError:
        return default

def hasattr(x, name):
    if not primitive.is_known(name) or primitive.sort(x) == "failed":
        return primitive.some_bool
    if primitive.sort(x) == "opaque":
        return primitive.is_modelled(x, name) or primitive.some_bool
    try:
        primitive.get(x, name)
    except AttributeError:
        return False
    return True

def delattr(x, name):
    primitive.set_plainly(x, name, primitive.absent)

def callable(x):
    if not primitive.is_known(x):
        # In `default() if callable(default) else default`, an input is taken to be the value itself.
        return False if primitive.is_input(x) else primitive.some_bool
    sort = primitive.sort(x)
    return (
        sort == "function"
        or sort == "method"
        or sort == "class"
        or primitive.special(x, "__call__") is not None
    )

# The extractor passes these the scope that they would look at.
def vars(x):
    sort = primitive.sort(x)
    return x if sort == "dict" else primitive.namespace(x) if sort == "module" else x.__dict__

globals = locals = vars

def exec(source, globals=None, locals=None):
    if (
        primitive.sort(source) == "text"
        and primitive.is_known(source)
        and (locals is None or locals is globals)
    ):
        body = primitive.compiled(source, globals)
        if body is not None:
            return body()
    for variables in (globals, locals):
        primitive.disturb(variables, "exec", "this runs code that is not known")

def compile(source, *_, **__):
    return source

class _Names(list):
    """The names of an object cannot be listed, but each can be asked for."""

    def __init__(self, owner):
        self.owner = owner
        primitive.set_items(self, primitive.each(primitive.some_text, None))

    def __contains__(self, name):
        return hasattr(self.owner, name)

def dir(x=primitive.absent):
    return [*primitive.each(primitive.some_text, None)] if x is primitive.absent else _Names(x)

def id(x):
    return primitive.some_int

def hash(x):
    return primitive.some_int

print = primitive.nothing

def input(prompt=None):
    return primitive.some_text

def _exit_class(status):
    return _Success if status is None or (primitive.sort(status) == "int" and status == 0) else SystemExit

class _Success(SystemExit):
    """The program ends with the status 0."""

def exit(status=None):
    raise SystemExit(status)

quit = exit
