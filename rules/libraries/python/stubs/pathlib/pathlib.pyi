from builtins import _gives_bool, _Inert, _peek
from os import path

import primitive

class Path:
    exists = is_file = is_dir = is_symlink = match = is_relative_to = _gives_bool
    mkdir = touch = unlink = rmdir = write_text = write_bytes = rename = primitive.nothing

    def __make__(first=".", *parts):
        return primitive.wrap("pathlib.Path", path.join(first, *parts))

    @staticmethod
    def cwd():
        return Path()

    @staticmethod
    def home():
        return Path(primitive.some_text)

    def __str__(self):
        return primitive.part(self, 0)

    __fspath__ = as_posix = __str__

    def as_uri(self):
        return primitive.some_text

    def joinpath(self, *parts):
        return Path(self, *parts)

    __truediv__ = joinpath

    def __rtruediv__(self, other):
        return Path(other, self)

    def __eq__(self, other):
        return isinstance(other, Path) and str(self) == str(other)

    def resolve(self, strict=False):
        return Path(path.normpath(self))

    absolute = expanduser = resolve

    @property
    def parent(self):
        return Path(path.dirname(self) or ".")

    @property
    def parents(self):
        text = str(self)
        if not primitive.is_known(text):
            return primitive.each(self, None)
        return [Path(text.rsplit("/", up)[0] or "/") for up in range(1, text.count("/") + 1)]

    @property
    def parts(self):
        return primitive.each(primitive.some_text, None)

    @property
    def name(self):
        return path.basename(self)

    @property
    def stem(self):
        return path.splitext(self.name)[0]

    @property
    def suffix(self):
        return path.splitext(self)[1]

    def with_name(self, name):
        return self.parent / name

    def with_suffix(self, suffix):
        return Path(path.splitext(self)[0] + suffix)

    def relative_to(self, *_):
        return Path(primitive.some_text)

    def iterdir(self, *_):
        return primitive.each(Path(primitive.some_text), None)

    rglob = iterdir

    def glob(self, pattern):
        found = _peek(self / pattern, "matches")
        return self.iterdir() if found is None else [Path(name) for name in found]

    def stat(self):
        return _Inert()

    def open(self, mode="r", *_, **options):
        return open(self, mode, **options)

    def read_text(self, encoding=None, errors=None):
        return open(self, encoding=encoding).read()

    def read_bytes(self):
        return b""

PurePath = PosixPath = PurePosixPath = Path
