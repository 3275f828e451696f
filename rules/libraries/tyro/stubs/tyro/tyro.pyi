import dataclasses
from argparse import ArgumentParser, BooleanOptionalAction

import primitive

def _options(defaults, args):
    """What the command line makes of the options in `defaults`, where one without a default is absent."""
    parser = ArgumentParser()
    for name, default in defaults:
        flags, sort = ("--" + name.replace("_", "-"), "--" + name), primitive.sort(default)
        if sort == "bool":
            parser.add_argument(*flags, action=BooleanOptionalAction, default=default)
        elif sort in ("int", "float", "text"):
            parser.add_argument(*flags, type=type(default), default=default)
        else:
            parser.add_argument(*flags, type=_untyped, default=default, required=sort == "absent")
    # Neither tyro nor fire is modelled well enough to say that it refuses a word.
    return vars(parser._read(args, None).namespace)

def _untyped(word=None):
    return primitive.unknown("data", "an option whose type only its annotation gives")

def _default_of(field):
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return primitive.absent if field.default is dataclasses.MISSING else field.default

def _call(function, args):
    formals = primitive.parameters(function)
    defaults = [(name, default) for name, kind, default in formals if kind in ("either", "keyword")]
    return function(**_options(defaults, args))

def cli(f, *, args=None, default=None, **options):
    if primitive.sort(f) == "function":
        return _call(f, args)
    if default is None and primitive.sort(f) == "class" and dataclasses.is_dataclass(f):
        return f(
            **_options([(one.name, _default_of(one)) for one in dataclasses.fields(f) if one.init], args)
        )
    return primitive.unknown("unmodelled", "tyro.cli with these arguments")
