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
