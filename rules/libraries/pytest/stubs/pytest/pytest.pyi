from builtins import _Inert

import primitive

mark = fixture = primitive.inert
raises = warns = approx = param = skip = fail = xfail = main = _Inert

def importorskip(name, *_, **__):
    return __import__(name, fromlist=True)
