from builtins import _gives_bool, _gives_float, _is_open_float

import primitive

pi = 3.141592653589793
tau = 6.283185307179586
e = 2.718281828459045
inf = nan = primitive.some_float
sin = cos = tan = asin = acos = atan = atan2 = sinh = cosh = tanh = asinh = acosh = atanh = _gives_float
erf = erfc = gamma = lgamma = log1p = expm1 = hypot = dist = fmod = copysign = cbrt = _gives_float
isnan = isinf = isfinite = isclose = _gives_bool

def trunc(x):
    return int(x)

def floor(x):
    if _is_open_float(x):
        return int(x)
    whole = int(x)
    return whole - 1 if _may_have_fraction(x, whole) and whole > float(x) else whole

def ceil(x):
    if _is_open_float(x):
        return primitive.arithmetic("ceil", x, None)
    whole = int(x)
    return whole + 1 if _may_have_fraction(x, whole) and whole < float(x) else whole

def _may_have_fraction(x, whole):
    return primitive.sort(x) != "int" and primitive.is_known(whole)

def fabs(x):
    return abs(float(x))

def sqrt(x):
    return float(x) ** 0.5

def isqrt(n):
    return int(n**0.5) if n < 2**52 else primitive.some_int

def pow(x, y):
    return float(x) ** float(y)

def exp(x):
    return e ** float(x)

def log(x, base=None):
    natural = primitive.logarithm(float(x))
    if base is None:
        return natural
    return natural / primitive.logarithm(float(base))

def _logarithm(x, base):
    ratio = primitive.logarithm(float(x)) / primitive.logarithm(base)
    return float(round(ratio)) if base ** round(ratio) == float(x) else ratio

def log2(x):
    return _logarithm(x, 2.0)

def log10(x):
    return _logarithm(x, 10.0)

def radians(x):
    return float(x) * pi / 180

def degrees(x):
    return float(x) * 180 / pi

def prod(iterable, start=1):
    for item in iterable:
        start = start * item
    return start

def fsum(iterable):
    return float(sum(iterable))

def factorial(n):
    return prod(range(2, n + 1))

def comb(n, k):
    return prod(range(n - k + 1, n + 1)) // factorial(k)

def _gcd(a, b):
    if not (primitive.is_known(a) and primitive.is_known(b)):
        return primitive.some_int
    while b:
        a, b = b, a % b
    return abs(a)

def gcd(*integers):
    divisor = 0
    for integer in integers:
        divisor = _gcd(divisor, integer)
    return divisor

def lcm(*integers):
    multiple = 1
    for integer in integers:
        multiple = abs(multiple * integer) // _gcd(multiple, integer)
    return multiple
