import primitive

def _is_open_float(x):
    return not primitive.is_known(x) and primitive.sort(x) == "float"

class _Number:
    @property
    def real(self):
        return self

    def __abs__(self):
        return primitive.arithmetic("max", self, -self)

    def __float__(self):
        return self * 1.0

    def __int__(self):
        return (
            primitive.arithmetic("floor", self, None) if _is_open_float(self) else primitive.truncated(self)
        )

    def __round__(self, digits=None):
        if digits is None:
            return primitive.rounded(self)
        if primitive.sort(self) == "float":
            return primitive.some_float
        return self if digits >= 0 else primitive.some_int

class int(_Number):
    def __make__(x=0, base=10):
        sort = primitive.sort(x)
        if sort == "int" or sort == "failed":
            return x
        if not primitive.is_known(x) and (sort == "text" or sort == "opaque"):
            primitive.may_raise()
        if sort == "text":
            return primitive.truncated(x.strip().replace("_", "")) if base == 10 else primitive.some_int
        return primitive.whole(x) if sort == "opaque" else primitive.special(x, "__int__")()

    def __index__(self):
        return self + 0

    def bit_length(self):
        if not primitive.is_known(self):
            return primitive.some_int
        length = 0
        for width in (32, 16, 8, 4, 2, 1):
            length += width if abs(self) >> (length + width - 1) else 0
        return length

class bool(int):
    def __make__(x=False):
        return not not x

class float(_Number):
    def __make__(x=0.0):
        sort = primitive.sort(x)
        if not primitive.is_known(x) and (sort == "text" or sort == "opaque"):
            primitive.may_raise()
        if sort == "text":
            return primitive.parsed_float(x.strip().lower().replace("_", ""))
        return primitive.some_float if sort == "opaque" else primitive.special(x, "__float__")()

    def is_integer(self):
        return self == int(self)

class complex:
    real = primitive.some_float
    imag = primitive.some_float

    def __make__(real=0, imag=0):
        return 1j

    def __neg__(self):
        return self

    def __add__(self, other):
        return self if isinstance(other, (int, float, complex)) else NotImplemented

    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __add__

def abs(x):
    return primitive.special(x, "__abs__")()

def round(number, ndigits=None):
    if primitive.sort(number) == "opaque":
        return primitive.some_int if ndigits is None else number
    return number.__round__(ndigits)

def pow(base, exp, mod=None):
    return base**exp if mod is None else base**exp % mod

def divmod(a, b):
    return a // b, a % b

def sum(iterable, start=0):
    for item in iterable:
        start = start + item
    return start

def min(*items, key=None, default=primitive.absent):
    return _extreme("min", items, key, default)

def max(*items, key=None, default=primitive.absent):
    return _extreme("max", items, key, default)

def _extreme(op, arguments, key, default):
    items = (*arguments[0],) if len(arguments) == 1 else arguments
    if default is not primitive.absent and not items:
        return default
    best = items[0]
    for item in items[1:]:
        if key is None and primitive.sort(best) == primitive.sort(item) == "int":
            best = primitive.arithmetic(op, best, item)
            continue
        old, new = (best, item) if key is None else (key(best), key(item))
        if new < old if op == "min" else new > old:
            best = item
    return best
