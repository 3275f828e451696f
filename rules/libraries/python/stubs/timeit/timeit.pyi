from builtins import _gives_float

import primitive

default_timer = _gives_float

def timeit(stmt="", setup="", timer=None, number=None, globals=None):
    if callable(stmt):
        stmt()
    return primitive.some_float

def repeat(stmt="", setup="", timer=None, repeat=5, number=None, globals=None):
    return [timeit(stmt)] * repeat
