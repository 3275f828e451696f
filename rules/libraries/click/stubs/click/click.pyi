from argparse import ArgumentParser, BooleanOptionalAction, _destination
from builtins import _unchanging_decorator

import primitive

INT = int
FLOAT = float
STRING = str
help_option = _unchanging_decorator

class ClickException(Exception): ...
class UsageError(ClickException): ...
class BadParameter(UsageError): ...

def BOOL(word):
    return word.lower() in ("1", "true", "t", "yes", "y", "on") if isinstance(word, str) else word

def Path(*_, **__):
    return str

Choice = Path

def IntRange(*_, **__):
    return int

def FloatRange(*_, **__):
    return float

def File(mode="r", *_, **__):
    return lambda path: open(path, mode)

class Command:
    """A function with the parameters that decorators gave it, outermost first."""

    context_settings = None

    def __init__(self, callback):
        self.callback = callback
        self.name = callback.__name__.replace("_", "-")
        self.parameters = ()
        self.commands = {}

    def command(self, name=None, context_settings=None, **_):
        return lambda function: self.add_command(_as_command(function, context_settings), name)

    group = command

    def add_command(self, command, name=None):
        self.commands[name or command.name] = command
        return command

    def __call__(self, args=None, **_):
        parser = ArgumentParser()
        for names, options in self.parameters:
            parser.add_argument(*names, **options)
        if self.commands:
            parser.add_argument("_rest", nargs="...")
        reading = parser._read(args, None)
        is_option = reading.unknown and reading.unknown[0].startswith("--")
        reading.judge(reading.unknown_word() if is_option and not self.context_settings else None)
        values = vars(reading.namespace)
        words = values.pop("_rest", ())
        result = self.callback(**values)
        return self.commands[words[0]](words[1:]) if words else result

    main = __call__

def _as_command(function, context_settings=None):
    made = function if primitive.sort(function) == "object" else Command(function)
    if context_settings is not None:
        made.context_settings = context_settings
    return made

def command(name=None, context_settings=None, **_):
    return _as_command(name) if callable(name) else lambda function: _as_command(function, context_settings)

group = command

def _parameter(names, options):
    def decorate(function):
        made = _as_command(function)
        made.parameters = ((names, options), *made.parameters)
        return made

    return decorate

def _options(type, default, required, nargs):
    if type is None and isinstance(default, (int, float)):
        type = default.__class__
    type = BOOL if type is bool else type if callable(type) else None
    return {"type": type, "default": default, "required": required, "nargs": "*" if nargs == -1 else nargs}

def option(*names, type=None, default=None, required=False, is_flag=False, multiple=False, nargs=None, **_):
    flags = [name.split("/")[0] for name in names if name.startswith("-")]
    options = _options(type, default, required, None if nargs == 1 else nargs)
    if is_flag or "/" in names[0]:
        options = {"action": BooleanOptionalAction, "default": bool(default)}
    elif multiple:
        options.update(action="append", default=default or ())
    if not names[-1].startswith("-"):
        options["dest"] = names[-1]
    if "/" in names[0]:
        off = {"action": "store_false", "dest": options.get("dest", _destination(flags))}
        return lambda function: _parameter(flags, options)(
            _parameter((names[0].split("/")[1].strip(),), off)(function)
        )
    return _parameter(flags, options)

def version_option(*_, **__):
    return _parameter(("--version",), {"action": "version"})

def argument(name, type=None, default=None, nargs=None, **_):
    nargs = "?" if default is not None else None if nargs == 1 else nargs
    return _parameter((name.lower().replace("-", "_"),), _options(type, default, False, nargs))

def pass_context(function):
    def with_context(**values):
        return function(primitive.inert, **values)

    with_context.__wrapped__ = function
    return with_context
