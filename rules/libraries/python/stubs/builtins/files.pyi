import primitive

class _File:
    write = writelines = flush = close = seek = __exit__ = primitive.nothing

    def __init__(self, name, mode, encoding):
        self.name = name
        self.mode = mode
        self.encoding = encoding
        self._is_fresh = True

    def __enter__(self):
        return self

    def _vague(self):
        self._is_fresh = False
        return b"" if "b" in self.mode else primitive.some_text

    def read(self, size=None):
        encoding = (self.encoding or "utf8").lower().replace("-", "").replace("_", "")
        if size is not None or not self._is_fresh or "b" in self.mode or not encoding.startswith("utf8"):
            return self._vague()
        text = primitive.read(self.name, "text")
        if primitive.sort(text) != "text":
            return primitive.some_text
        return text.removeprefix("\ufeff") if encoding == "utf8sig" else text

    def readline(self, size=None):
        return self._vague()

    __next__ = readline

    def readlines(self):
        return [*primitive.each(b"", None)] if "b" in self.mode else self.read().splitlines(True)

    __iter__ = readlines

    def tell(self):
        return primitive.some_int

def open(file, mode="r", buffering=-1, encoding=None, *_, **__):
    primitive.may_raise()
    return _File(_located(str(file)), mode, encoding)

def _located(path):
    folder = primitive.state.get("os.cwd")
    return path if folder is None or path.startswith("/") else folder + "/" + path

def _parsed(source, form):
    """What a file, or the text that was read from one, holds in this form."""
    if primitive.sort(source) == "object" and isinstance(source, _File):
        return primitive.read(source.name, form)
    path = primitive.source_of(source)
    if primitive.sort(source) == "text" and not primitive.is_known(path):
        return primitive.read(source, "literal " + form)
    return primitive.read(path, form)

def _as_json(x):
    """Text that is not known if any part of x is not."""
    sort = primitive.sort(x)
    if not primitive.is_known(x) or sort in ("list", "tuple", "dict") and not primitive.is_known(len(x)):
        return primitive.some_text
    if sort == "text":
        return '"' + x.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if sort == "list" or sort == "tuple":
        return "[" + ",".join([_as_json(item) for item in x]) + "]"
    if sort == "dict":
        return "{" + ",".join([_as_json(key) + ":" + _as_json(item) for key, item in x.items()]) + "}"
    if sort == "bool":
        return "true" if x else "false"
    return "null" if x is None else str(x) if sort == "int" else primitive.some_text

def _path_of(file):
    sort = primitive.sort(file)
    if sort == "object" and isinstance(file, _File):
        return file.name
    return _located(str(file)) if sort == "text" or sort == "wrapped" else primitive.some_text

def _store(file, held=None):
    """The program writes a file, so what is on the disk now no longer counts. With None, it is not known."""
    path = _path_of(file)
    if primitive.is_known(path):
        primitive.state["file", path] = (held,)

def _stored(file):
    """A tuple with what the program itself has written to a file, or else an empty one."""
    path = _path_of(file)
    return primitive.state.get(("file", path), ()) if primitive.is_known(path) else ()

def _read(file, reader, options, read=primitive.read):
    path = primitive.some_text if _stored(file) else _path_of(file)
    return read(path, reader + " " + _as_json(options))

def _peek(file, reader, **options):
    return _read(file, reader, options, primitive.peek)

def _name_for(label, source):
    """A name for something outside the program, such as `table2`, which one source keeps."""
    is_known = primitive.is_known(source)
    name = primitive.state.get(("name", label, source)) if is_known else None
    if name is None:
        primitive.state["names", label] = total = primitive.state.get(("names", label), 0) + 1
        name = label + str(total) if total > 1 else label
        if is_known:
            primitive.state["name", label, source] = name
    return name
