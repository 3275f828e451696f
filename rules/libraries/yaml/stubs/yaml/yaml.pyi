from builtins import _gives_text, _parsed

class YAMLError(Exception): ...
class Loader: ...

SafeLoader = FullLoader = UnsafeLoader = CLoader = CSafeLoader = Dumper = SafeDumper = Loader
dump = safe_dump = _gives_text

def load(stream, Loader=None):
    return _parsed(stream, "yaml")

safe_load = full_load = unsafe_load = load
