from builtins import _gives_bool, _gives_float, _gives_int, _gives_text
from os import fspath

import primitive

sep = "/"
pardir = ".."
exists = isfile = isdir = islink = lexists = _gives_bool
getsize = _gives_int
getmtime = _gives_float
relpath = commonpath = commonprefix = _gives_text
expanduser = expandvars = normcase = fspath

def join(path, *parts):
    path = fspath(path)
    for part in parts:
        path = _joined(path, fspath(part))
    return path

def _joined(path, part):
    if not (primitive.is_known(path) and primitive.is_known(part)):
        return primitive.some_text
    if part.startswith("/") or not path:
        return part
    return path + part if path.endswith("/") else path + "/" + part

def split(path):
    path = fspath(path)
    if not primitive.is_known(path):
        return path, path
    head, slash, tail = path.rpartition("/")
    return head or slash, tail

def dirname(path):
    return split(path)[0]

def basename(path):
    return split(path)[1]

def splitext(path):
    path = fspath(path)
    if not primitive.is_known(path):
        return path, path
    if "." not in basename(path).lstrip("."):
        return path, ""
    stem, dot, extension = path.rpartition(".")
    return stem, dot + extension

def isabs(path):
    return fspath(path).startswith("/")

def normpath(path):
    path = fspath(path)
    if not primitive.is_known(path):
        return path
    kept = ()
    for part in path.split("/"):
        if part != "" and part != ".":
            kept = kept[:-1] if part == ".." and kept and kept[-1] != ".." else (*kept, part)
    return "/" * path.startswith("/") + "/".join(kept) or "."

abspath = realpath = normpath
