from builtins import _parsed

class TOMLDecodeError(ValueError): ...

def load(source, **_):
    return _parsed(source, "toml")

loads = load
