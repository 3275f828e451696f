from builtins import _gives_bool, _gives_int, _gives_text, _Inert

import primitive

NOTSET = 0
DEBUG = 10
INFO = 20
WARNING = WARN = 30
ERROR = 40
CRITICAL = FATAL = 50
getLevelName = _gives_text

class Filter:
    def __getattr__(self, name):
        return _Inert()

class Formatter(Filter): ...
class Handler(Filter): ...
class StreamHandler(Handler): ...
class FileHandler(StreamHandler): ...
class NullHandler(Handler): ...
class LoggerAdapter(Filter): ...

class Logger(Filter):
    debug = info = warn = warning = error = exception = critical = log = primitive.nothing
    setLevel = addHandler = removeHandler = primitive.nothing
    isEnabledFor = hasHandlers = _gives_bool
    getEffectiveLevel = _gives_int
    level = primitive.some_int

root = primitive.wrap("logging.Logger", None)

def getLogger(name=None):
    return root
