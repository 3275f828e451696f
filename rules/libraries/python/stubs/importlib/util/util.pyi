import primitive

# A package without a model is taken to be missing, so that a program goes the way that can be followed.
def find_spec(name, package=None):
    if not primitive.is_known(name):
        return primitive.either(None, primitive.inert)
    is_there = primitive.is_installed(primitive.text_pieces(name, ".")[0]) or primitive.has_module(name)
    return primitive.wrap("builtins._Inert", None) if is_there else None
