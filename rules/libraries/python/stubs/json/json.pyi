from builtins import _gives_text, _parsed

import primitive

class JSONDecodeError(ValueError): ...
class JSONEncoder: ...

dumps = _gives_text

def load(source, object_hook=None, object_pairs_hook=None, **_):
    value = _parsed(source, "json")
    if object_pairs_hook is not None:
        return _hooked(value, lambda entries: object_pairs_hook([*entries.items()]))
    return value if object_hook is None else _hooked(value, object_hook)

loads = load

def _hooked(value, hook):
    if primitive.sort(value) == "dict":
        return hook({key: _hooked(item, hook) for key, item in value.items()})
    return [_hooked(item, hook) for item in value] if primitive.sort(value) == "list" else value
