from builtins import _import_with_parents, _unchanged

import primitive

reload = _unchanged

def import_module(name, package=None):
    # A method runs apart for each receiver, so the parts of different names do not mix.
    return primitive.bind(_import_one, name)(package)

def _import_one(name, package):
    if not primitive.is_known(name):
        return primitive.unknown("import", "the name of the module is not known")
    if name.startswith("."):
        rest = name.lstrip(".")
        base = package.rsplit(".", len(name) - len(rest) - 1)[0]
        name = base + "." + rest if rest else base
    return _import_with_parents(name)
