from builtins import _peek, _surely

import primitive

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
REMAINDER = "..."

class ArgumentError(Exception): ...
class ArgumentTypeError(Exception): ...
class HelpFormatter: ...
class RawTextHelpFormatter(HelpFormatter): ...
class RawDescriptionHelpFormatter(HelpFormatter): ...
class ArgumentDefaultsHelpFormatter(HelpFormatter): ...

def FileType(mode="r", *_, **__):
    return lambda path: open(path, mode)

class Namespace:
    def __init__(self, /, **fields):
        primitive.merge(primitive.namespace(self), fields)

    def __contains__(self, name):
        return name in primitive.namespace(self)

class Action:
    nargs = const = default = type = choices = None
    required = False

    def __init__(self, option_strings, dest, **options):
        self.option_strings = option_strings
        self.dest = dest
        primitive.merge(primitive.namespace(self), options)

    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, values)

class _Constant(Action):
    nargs = 0

    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, self.const)

class _True(_Constant):
    const = True
    default = False

class _False(_Constant):
    const = False
    default = True

class _Count(_Constant):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, (getattr(namespace, self.dest) or 0) + 1)

class _Append(Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), values])

class _Extend(Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *values])

class _AppendConstant(_Append):
    nargs = 0

    def __call__(self, parser, namespace, values, option_string=None):
        _Append.__call__(self, parser, namespace, self.const)

class _Help(_Constant):
    default = SUPPRESS

class BooleanOptionalAction(_Constant):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, not option_string.startswith("--no-"))

class _Commands(Action):
    nargs = REMAINDER

    def add_parser(self, name, aliases=(), **options):
        parser = ArgumentParser(**options)
        for spelling in (name, *aliases):
            self.choices[spelling] = parser
        primitive.offer(self.dest, name, ("",))
        return parser

    def __call__(self, parser, namespace, values, option_string=None):
        if values and values[0] in self.choices:
            setattr(namespace, self.dest, values[0])
            reading = self.choices[values[0]]._read(values[1:], None)
            vars(namespace).update(vars(reading.namespace))
            return reading

def _action_class(action):
    if primitive.sort(action) != "text":
        return action
    if action == "store_true":
        return _True
    named = {"store": Action, "store_false": _False, "store_const": _Constant, "count": _Count}
    return {**named, "append": _Append, "extend": _Extend, "append_const": _AppendConstant}.get(action, _Help)

def _destination(names):
    name = names[0]
    if not name.startswith("-"):
        return name
    if len(names) > 1 and not name.startswith("--"):
        if names[1].startswith("--"):
            name = names[1]
        else:
            name = [*[other for other in names if other.startswith("--")], name][0]
    return name.lstrip("-").replace("-", "_")

def _converted(action, word):
    return word if action.type is None else action.type(word)

def _not_given(action):
    """What an argument that the program cannot run without may be."""
    if action.choices is not None:
        value = primitive.any_of((*action.choices,))[0]
    else:
        value = _converted(action, primitive.some_text)
    if action.nargs is None:
        return value
    return [*primitive.each(value, action.nargs if isinstance(action.nargs, int) else primitive.dynamic)]

def _offer_configs(start, default):
    """Where an option names a file of settings, each file that could take its place is worth a run."""
    if primitive.sort(default) == "text" and _surely(default.endswith((".json", ".toml", ".yaml", ".yml"))):
        primitive.offer("", start, (*(_peek(default, "alternatives") or ()),))

def _is_option(word):
    return word.startswith("-") and not primitive.text_matches(word, r"-[0-9.]*(e-?[0-9]+)?")

class ArgumentParser:
    print_help = print_usage = register = primitive.nothing

    def __init__(self, *_, parents=(), argument_default=None, add_help=True, **__):
        self._actions = []
        self._positional = []
        self._defaults = {}
        self._overrides = {}
        if add_help:
            self._actions.append(_Help(("-h", "--help"), "help"))
        for parent in parents:
            self._actions += parent._actions
            self._positional += parent._positional
            self._defaults.update(parent._defaults)

    def add_argument_group(self, *_, **__):
        return self

    add_mutually_exclusive_group = add_argument_group

    def add_argument(self, *names, action=Action, dest=None, help=None, metavar=None, **options):
        made = _action_class(action)(names, _destination(names) if dest is None else dest, **options)
        self._actions.append(made)
        is_positional = not names[0].startswith("-")
        if is_positional:
            self._positional.append(made)
        default = made.default
        # A required option that has a default too is mostly given that value.
        if made.required and default is None or (is_positional and made.nargs not in ("?", "*", REMAINDER)):
            default = _not_given(made)
        elif primitive.sort(default) == "text":
            if default == SUPPRESS:
                return made
            default = _converted(made, default)
        elif is_positional and default is None and made.nargs != "?":
            default = []
        if made.dest not in self._defaults:
            self._defaults[made.dest] = default
        if made.nargs == 0:
            primitive.offer(made.dest, names[0], ("",))
        elif made.choices is not None and not (is_positional or made.required and made.default is None):
            primitive.offer(made.dest, names[0] + "=", (*[x for x in made.choices if x != default],))
        elif not is_positional:
            _offer_configs(names[0] + "=", made.default)
        return made

    def add_subparsers(self, dest="_command", **_):
        made = _Commands((), dest, choices={})
        self._positional.append(made)
        self._defaults[dest] = None
        return made

    def set_defaults(self, /, **defaults):
        primitive.merge(self._overrides, defaults)

    def get_default(self, dest):
        return self._overrides.get(dest, self._defaults.get(dest))

    def error(self, message=None, *_, **__):
        raise SystemExit

    exit = error

    def parse_args(self, args=None, namespace=None):
        reading = self._read(args, namespace)
        reading.judge(reading.refusal or reading.unknown_word())
        return reading.namespace

    def parse_known_args(self, args=None, namespace=None):
        reading = self._read(args, namespace)
        # The words that it does not know may be left for another parser, which then has the say.
        if reading.refusal is not None:
            reading.judge(reading.refusal)
        return reading.namespace, reading.unknown

    parse_intermixed_args = parse_args

    def _read(self, args, namespace):
        if namespace is None:
            namespace = Namespace()
        vars(namespace).update({**self._defaults, **self._overrides, **vars(namespace)})
        words = primitive.command_line() if args is None else (*args,)
        return _Reading(self, namespace, words if primitive.is_known(len(words)) else ())

class _Reading:
    """One pass over a command line. Words gather in `values` until their action has enough."""

    action = flag = refusal = None
    values = ()

    def __init__(self, parser, namespace, words):
        primitive.set_fields(self, parser=parser, namespace=namespace, words=words, unknown=[])
        if words:
            self.positional = [*parser._positional]
            self.options = {name: action for action in parser._actions for name in action.option_strings}
            for word in words:
                self.take(word)
            self.finish()

    def unknown_word(self):
        return "it has no option or argument " + self.unknown[0].partition("=")[0] if self.unknown else None

    def judge(self, refusal):
        primitive.judge_command_line(self.words, refusal)

    def take(self, word):
        if _is_option(word) and (self.action is None or self.action.nargs != REMAINDER):
            self.finish()
            flag, equals, value = word.partition("=")
            if not flag.startswith("--") and flag not in self.options and word[:2] in self.options:
                flag, equals, value = word[:2], "=", word[2:]
            self.start(self.named(flag), flag)
            if self.action is None:
                self.unknown.append(word)
            elif equals:
                self.values = (value,)
        else:
            if self.action is None and self.positional:
                self.start(self.positional.pop(0), None)
            if self.action is None:
                self.unknown.append(word)
            else:
                self.values = (*self.values, word)
        if self.action is not None:
            nargs = self.action.nargs
            if len(self.values) == (1 if nargs is None or nargs == "?" else nargs):
                self.finish()

    def named(self, flag):
        exact = self.options.get(flag)
        negated = self.options.get(flag.replace("--no-", "--"))
        if exact is None and isinstance(negated, BooleanOptionalAction):
            return negated
        longer = [] if exact else [name for name in self.options if name.startswith(flag)]
        return self.options[longer[0]] if len(longer) == 1 else exact

    def start(self, action, flag):
        self.action, self.flag, self.values = action, flag, ()

    def finish(self):
        action = self.action
        if action is None:
            return
        name = self.flag or action.dest
        try:
            values = [_converted(action, word) for word in self.values]
        except (ValueError, ArgumentTypeError):
            self.action, self.refusal = None, name + " cannot be " + " ".join(self.values)
            return
        if not values and (action.nargs is None or action.nargs == "+"):
            self.refusal = name + " needs a value"
        if action.choices is not None:
            for word, value in zip(self.values, values[:1] if action.nargs == REMAINDER else values):
                if value not in action.choices:
                    self.refusal = word + " is none of the choices for " + name
        if action.nargs is None or action.nargs == "?":
            values = values[0] if values else action.const
        rest = action(self.parser, self.namespace, values, self.flag)
        if isinstance(action, _Commands) and rest is not None:
            self.unknown += rest.unknown
            self.refusal = self.refusal or rest.refusal
        self.action = None
