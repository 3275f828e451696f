from builtins import _gives_int, _Inert

import primitive

argv = [primitive.some_text, *primitive.command_line()]
platform = "linux"
byteorder = "little"
version = "3.11.0"
executable = prefix = primitive.some_text
maxsize = primitive.some_int
stdin = stdout = stderr = float_info = flags = primitive.inert
exc_info = _getframe = _Inert
getsizeof = getrecursionlimit = _gives_int

class _Version(tuple):
    major = 3
    minor = 11
    micro = 0

version_info = _Version((3, 11, 0, "final", 0))

class _SearchPath:
    remove = pop = __setitem__ = primitive.nothing

    def append(self, folder):
        primitive.search(str(folder))

    def insert(self, index, folder):
        primitive.search(str(folder))

    def extend(self, folders):
        for folder in folders:
            primitive.search(str(folder))
        return self

    __iadd__ = __add__ = __radd__ = extend

    def __iter__(self):
        return primitive.each(primitive.some_text, None)

    def __getitem__(self, index):
        return "." if index == 0 else primitive.some_text

path = primitive.wrap("sys._SearchPath", None)

def exit(status=None):
    raise SystemExit(status)
