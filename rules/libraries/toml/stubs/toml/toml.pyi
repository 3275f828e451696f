from builtins import _gives_text, _parsed

import primitive

dump = dumps = _gives_text

def load(source, *_, **__):
    is_file = primitive.sort(source) == "object" and hasattr(source, "read")
    return _parsed(source if is_file else open(source), "toml")

def loads(text, *_, **__):
    return _parsed(text, "toml")
