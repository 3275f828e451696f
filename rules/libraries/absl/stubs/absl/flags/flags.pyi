import primitive

class FlagValues:
    mark_as_parsed = primitive.nothing

    def __getattr__(self, name):
        value = primitive.lookup(primitive.state, ("flag", name))
        if value is primitive.absent:
            raise AttributeError
        return primitive.present(value)

    def __call__(self, argv, **_):
        return argv[:1]

FLAGS = primitive.wrap("absl.flags.FlagValues", None)
mark_flag_as_required = mark_flags_as_required = register_validator = primitive.nothing
declare_key_flag = adopt_module_key_flags = primitive.nothing

class FlagHolder:
    def __init__(self, name, value):
        self.name = name
        self.value = value
        primitive.put(primitive.state, ("flag", name), value)

def _define(name, default, convert):
    words = primitive.command_line()
    for word, following in zip(words, (*words[1:], "")):
        if word == "--" + name:
            default = following
        elif word.startswith("--" + name + "="):
            default = word.partition("=")[2]
    return FlagHolder(name, convert(default) if primitive.sort(default) == "text" else default)

def DEFINE_string(name, default, *_, **__):
    return _define(name, default, str)

DEFINE_enum = DEFINE_string

def DEFINE_integer(name, default, *_, **__):
    return _define(name, default, int)

def DEFINE_float(name, default, *_, **__):
    return _define(name, default, float)

def DEFINE_list(name, default, *_, **__):
    return _define(name, default, lambda text: text.split(",") if text else [])

def DEFINE_boolean(name, default, *_, **__):
    for word in primitive.command_line():
        if word == "--" + name or word == "--no" + name or word.startswith("--" + name + "="):
            default = word == "--" + name or word.lower().endswith(("=true", "=1"))
    return FlagHolder(name, default)

DEFINE_bool = DEFINE_boolean
