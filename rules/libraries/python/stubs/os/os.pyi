from builtins import _gives_int, _gives_texts, _located, _peek
from pathlib import Path

import primitive

name = "posix"
sep = "/"
pathsep = ":"
linesep = "\n"
curdir = "."
pardir = ".."
devnull = "/dev/null"
PathLike = Path
getpid = cpu_count = system = _gives_int

def listdir(path="."):
    return _peek(path, "package") or _gives_texts()

class _Environment:
    """A variable that the program has not set is taken to be unset wherever the program allows for that."""

    def __setitem__(self, key, value):
        if primitive.is_known(key):
            primitive.put(primitive.state, ("environ", key), value)

    def get(self, key, default=None):
        return primitive.state.get(("environ", key), default) if primitive.is_known(key) else default

    def __getitem__(self, key):
        return self.get(key, primitive.some_text)

    def __contains__(self, key):
        return self.get(key) is not None

    def setdefault(self, key, default):
        self[key] = self.get(key, default)
        return self[key]

    def update(self, *sources, **entries):
        for key, value in dict(*sources, **entries).items():
            self[key] = value

    def copy(self):
        return {primitive.some_text: primitive.some_text}

    def keys(self):
        return self.copy().keys()

    def items(self):
        return self.copy().items()

    __iter__ = keys
    pop = get
    __delitem__ = primitive.nothing

environ = primitive.wrap("os._Environment", None)

def getenv(key, default=None):
    return environ.get(key, default)

def fspath(path):
    return path if primitive.sort(path) == "text" else str(path)

# Relative paths are looked for beside the script and at the root, which is what a working directory would be.
def getcwd():
    return "." if primitive.state.get("os.cwd") is None else primitive.some_text

def chdir(path):
    folder = fspath(path)
    primitive.state["os.cwd"] = None if primitive.is_known(folder) and folder == "." else _located(folder)

def walk(top, *_, **__):
    return primitive.each((primitive.some_text, _gives_texts(), _gives_texts()), None)
