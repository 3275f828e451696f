# The steps of Python's own protocols. The rules and the extractor call these by name.
import primitive

def _binary(left, right, name, reflected):
    method = primitive.special(left, name)
    if method is not None:
        result = method(right)
        if result is not NotImplemented:
            return result
    method = primitive.special(right, reflected)
    if method is not None:
        result = method(left)
        if result is not NotImplemented:
            return result
    if name == "__eq__":
        return left is right
    if name == "__ne__":
        return not left == right
    raise TypeError

def _in_place(left, right, name, reflected, in_place):
    method = primitive.special(left, in_place)
    if method is None:
        return _binary(left, right, name, reflected)
    return method(right)

def _truth(x):
    if primitive.sort(x) == "dict":
        return not not primitive.keys(x)
    method = primitive.special(x, "__bool__")
    if method is not None:
        return not not method()
    if primitive.sort(x) == "tensor":
        return primitive.some_bool
    method = primitive.special(x, "__len__")
    return method is None or not not method()

def _swallows(manager, name, exception):
    """Whether a `with` ends the exception. A manager without a model is taken not to."""
    outcome = primitive.special(manager, name)(type(exception), exception, primitive.inert)
    return primitive.is_known(outcome) and not not outcome

def _construct(cls, /, *args, **kwargs):
    instance = cls.__new__(cls, *args, **kwargs)
    if primitive.sort(instance) == "object" and isinstance(instance, cls):
        instance.__init__(*args, **kwargs)
    return instance

def _may_change_classes(metaclass):
    if primitive.sort(metaclass) != "class":
        return True
    return any(
        primitive.own_member(base, name) is not primitive.absent
        for base in primitive.mro(metaclass)
        if base is not type and base is not object
        for name in ("__new__", "__init__", "__call__")
    )

def _name_member(cls, name):
    member = primitive.own_member(cls, name)
    if primitive.sort(member) == "object":
        hook = primitive.special(member, "__set_name__")
        if hook is not None:
            hook(cls, name)

def _finish_class(cls, /, metaclass=None, **options):
    made = cls
    if metaclass is not None and _may_change_classes(metaclass):
        made = primitive.either(cls, primitive.unknown("metaclass", "what a metaclass makes of a class"))
    super(cls, cls).__init_subclass__(**options)
    return made

def _announce_subclass(cls):
    super(cls, cls).__init_subclass__()

def _get_by_hook(hook, receiver, name):
    fallback = primitive.special(receiver, "__getattr__")
    if fallback is None:
        return hook(receiver, name)
    try:
        return hook(receiver, name)
    except AttributeError:
        return fallback(name)

def _extend(target, items):
    primitive.set_items(target, primitive.join(target, items))

def _merge_mapping(target, other):
    if not primitive.is_known(other):
        primitive.put(target, primitive.some_text, other)
    else:
        for key in other.keys():
            primitive.put(target, key, other[key])

def _import_all(scope, module):
    own = primitive.namespace(scope)
    if primitive.sort(module) != "module":
        # The names of a library cannot be listed, so a global that is not found asks it later.
        own[".wildcards"] = (module, *own.get(".wildcards", ()))
        return
    other = primitive.namespace(module)
    if "__all__" in other:
        for name in other["__all__"]:
            own[name] = getattr(module, name)
        return
    wildcards = (*other.get(".wildcards", ()), *own.get(".wildcards", ()))
    if "__deferred__" in other:
        wildcards = (module, *wildcards)
    primitive.merge_public(own, other)
    if wildcards:
        own[".wildcards"] = wildcards

def _import_deferred(scope, name, source):
    if source[0] == "":
        primitive.get(scope, source[1])()
        return primitive.get(scope, name)
    module = _import_with_parents(source[0])
    value = (
        _import_with_parents(source[0] + "." + source[1])
        if module is scope
        else primitive.get(module, source[1])
    )
    primitive.set_plainly(scope, name, value)
    return value

def _unbound_global(scope, name):
    source = primitive.deferred(scope, name)
    if source is not None:
        return _import_deferred(scope, name, source)
    libraries = primitive.namespace(scope).get(".wildcards", ())
    for library in libraries:
        if primitive.is_known(library) and hasattr(library, name):
            return getattr(library, name)
        if not primitive.is_known(library) and primitive.is_modelled(library, name):
            return getattr(library, name)
    if libraries and not primitive.is_modelled(primitive.library("builtins"), name):
        return getattr(libraries[0], name)
    return _undefined(name)

def _undefined(name):
    builtins = primitive.library("builtins")
    if primitive.is_modelled(builtins, name):
        return getattr(builtins, name)
    return primitive.unknown("name", name + " is not bound")

def _named_in(module, annotation):
    """What an annotation means, as far as it is a dotted name or a union of those."""
    if not primitive.text_matches(annotation, r"[A-Za-z_][A-Za-z_0-9.]*( [|] [A-Za-z_][A-Za-z_0-9.]*)*"):
        return primitive.unknown("unmodelled", "an annotation")
    if " | " in annotation:
        return (*[_named_in(module, option) for option in annotation.split(" | ")],)
    name, *attributes = annotation.split(".")
    variables = primitive.namespace(module)
    found = type(None) if name == "None" else variables[name] if name in variables else _undefined(name)
    for attribute in attributes:
        found = getattr(found, attribute)
    return found

def _matches_length(subject, length, starred):
    return isinstance(subject, (tuple, list)) and (
        len(subject) >= length if starred else len(subject) == length
    )

def _matched_part(subject, cls, index):
    names = getattr(cls, "__match_args__", None)
    return subject if names is None else getattr(subject, names[index])

def _other_entries(subject, *keys):
    return {key: value for key, value in subject.items() if key not in keys}

def _omitted(count):
    primitive.unknown("budget", str(count) + " entries of this catalogue are never named, and are not run")

def _import_with_parents(name):
    if not primitive.is_known(name):
        return primitive.unknown("import", "the name of the module is not known")
    module = primitive.lookup(primitive.modules, name)
    if module is not primitive.absent:
        return primitive.present(module)
    dotted, *parts = primitive.text_pieces(name, ".")
    module = primitive.import_module(dotted)
    for part in parts:
        dotted += "." + part
        module = (
            getattr(module, part) if primitive.sort(module) == "opaque" else primitive.import_module(dotted)
        )
    return module

def __import__(name, globals=None, locals=None, fromlist=(), level=0):
    module = _import_with_parents(name)
    return module if fromlist or not primitive.is_known(name) else primitive.import_module(name.split(".")[0])
