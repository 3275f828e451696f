from builtins import _format_fields, _percent_fields

import primitive

_SPACES = " \t\n\r\x0b\x0c"
_PRINTABLE = (
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"
)

class str:
    __len__ = primitive.length
    __iter__ = primitive.items

    def __make__(x="", *_, **__):
        sort = primitive.sort(x)
        if sort == "text":
            return x
        method = None if sort == "int" or sort == "opaque" else primitive.special(x, "__str__")
        return primitive.formatted(x, "") if method is None else method()

    def __getitem__(self, index):
        found = primitive.item(self, index)
        if primitive.sort(index) != "slice":
            return found
        text = primitive.substring(found)
        return primitive.text_joined("", found) if text is None else text

    def __mul__(self, times):
        return primitive.text_repeated(self, times + 0) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __mod__(self, values):
        return _percent_fields(self, values)

    def format(self, /, *args, **kwargs):
        return _format_fields(self, args, kwargs)

    def format_map(self, mapping):
        return _format_fields(self, (), mapping)

    def join(self, parts):
        return primitive.text_joined(self, (*parts,))

    def split(self, sep=None, maxsplit=-1):
        pieces = primitive.text_pieces(self, sep)
        if maxsplit < 0 or not primitive.is_known(self) or len(pieces) <= maxsplit + 1:
            return [*pieces]
        return [*pieces[:maxsplit], primitive.some_text if sep is None else sep.join(pieces[maxsplit:])]

    def rsplit(self, sep=None, maxsplit=-1):
        pieces = primitive.text_pieces(self, sep)
        if maxsplit < 0 or not primitive.is_known(self) or len(pieces) <= maxsplit + 1:
            return [*pieces]
        cut = len(pieces) - maxsplit
        return [primitive.some_text if sep is None else sep.join(pieces[:cut]), *pieces[cut:]]

    def splitlines(self, keepends=False):
        lines = primitive.text_pieces(self.replace("\r\n", "\n") if "\r" in self else self, "\n")
        if not primitive.is_known(len(lines)):
            return [*lines]
        ended = [line + "\n" for line in lines[:-1]] if keepends else lines[:-1]
        return [*ended, lines[-1]] if lines[-1] else [*ended]

    def partition(self, sep):
        if sep not in self:
            return self, "", ""
        pieces = self.split(sep, 1)
        return pieces[0], sep, pieces[-1]

    def rpartition(self, sep):
        if sep not in self:
            return "", "", self
        pieces = self.rsplit(sep, 1)
        return pieces[0], sep, pieces[-1]

    def replace(self, old, new, count=-1):
        return primitive.text_replaced(self, old, new) if count < 0 else new.join(self.split(old, count))

    def strip(self, chars=None):
        return primitive.text_stripped(self, _SPACES if chars is None else chars, True, True)

    def lstrip(self, chars=None):
        return primitive.text_stripped(self, _SPACES if chars is None else chars, True, False)

    def rstrip(self, chars=None):
        return primitive.text_stripped(self, _SPACES if chars is None else chars, False, True)

    def removeprefix(self, prefix):
        return self[len(prefix) :] if self.startswith(prefix) else self

    def removesuffix(self, suffix):
        return self[: len(self) - len(suffix)] if self.endswith(suffix) else self

    def find(self, part, start=0, end=None):
        if not (primitive.is_known(self) and primitive.is_known(part) and primitive.is_known(start)):
            return primitive.some_int
        rest = self[start:end]
        skipped = len(self[:start])
        if part not in rest:
            return -1
        return skipped + len(primitive.text_pieces(rest, part)[0]) if part else skipped

    def rfind(self, part, *bounds):
        if bounds or not (primitive.is_known(self) and primitive.is_known(part) and part):
            return primitive.some_int
        return len(self) - len(primitive.text_pieces(self, part)[-1]) - len(part) if part in self else -1

    def index(self, part, start=0, end=None):
        if part not in self[start:end]:
            raise ValueError
        return self.find(part, start, end)

    def rindex(self, part):
        if part not in self:
            raise ValueError
        return self.rfind(part)

    def count(self, part):
        return len(primitive.text_pieces(self, part)) - 1 if part else len(self) + 1

    def lower(self):
        return primitive.text_cased(self, "lower")

    casefold = lower

    def upper(self):
        return primitive.text_cased(self, "upper")

    def capitalize(self):
        return self[:1].upper() + self[1:].lower()

    def title(self):
        return self.capitalize() if self.isalpha() else primitive.some_text

    def rjust(self, width, fillchar=" "):
        return fillchar * (width - len(self)) + self

    def ljust(self, width, fillchar=" "):
        return self + fillchar * (width - len(self))

    def zfill(self, width):
        return "-" + self[1:].rjust(width - 1, "0") if self.startswith("-") else self.rjust(width, "0")

    def isdigit(self):
        return primitive.text_matches(self, "[0-9]+")

    isdecimal = isnumeric = isdigit

    def isalpha(self):
        return primitive.text_matches(self, "[A-Za-z]+")

    def isalnum(self):
        return primitive.text_matches(self, "[A-Za-z0-9]+")

    def isspace(self):
        return primitive.text_matches(self, r"\s+")

    def islower(self):
        return primitive.text_matches(self, "[^A-Za-z]*[a-z][^A-Z]*")

    def isupper(self):
        return primitive.text_matches(self, "[^A-Za-z]*[A-Z][^a-z]*")

    def isidentifier(self):
        return primitive.text_matches(self, r"[A-Za-z_]\w*")

    def encode(self, *_, **__):
        return b""

    def translate(self, *_, **__):
        return primitive.some_text

    center = expandtabs = swapcase = translate

    @staticmethod
    def maketrans(*_):
        return {primitive.some_int: primitive.some_int}

class bytes:
    def __make__(*_, **__):
        return b""

    def decode(self, *_, **__):
        return primitive.some_text

    hex = decode

    def __len__(self):
        return primitive.dynamic

    def __iter__(self):
        return primitive.each(primitive.some_int, primitive.dynamic)

    def __getitem__(self, index):
        return self if primitive.sort(index) == "slice" else primitive.some_int

    def __eq__(self, other):
        return primitive.some_bool if isinstance(other, bytes) else NotImplemented

    def __contains__(self, *_):
        return primitive.some_bool

    startswith = endswith = __contains__

    def __add__(self, *_):
        return self

    __mul__ = __mod__ = join = strip = lstrip = rstrip = replace = lower = __add__

    def split(self, *_):
        return [*primitive.each(self, primitive.dynamic)]

class bytearray(bytes): ...
class memoryview(bytes): ...

def repr(x):
    sort = primitive.sort(x)
    return (
        str(x) if sort == "class" else primitive.some_text if sort == "text" else primitive.formatted(x, "")
    )

def ascii(x):
    return primitive.some_text

hex = oct = bin = ascii

def ord(character):
    return _PRINTABLE.find(character) + 32 if character in _PRINTABLE else primitive.some_int

def chr(code):
    return _PRINTABLE[code - 32] if primitive.is_known(code) and 32 <= code < 127 else primitive.some_text
