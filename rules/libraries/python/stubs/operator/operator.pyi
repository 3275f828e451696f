def add(a, b):
    return a + b

def sub(a, b):
    return a - b

def mul(a, b):
    return a * b

def truediv(a, b):
    return a / b

def floordiv(a, b):
    return a // b

def mod(a, b):
    return a % b

def pow(a, b):
    return a**b

def matmul(a, b):
    return a @ b

def and_(a, b):
    return a & b

def or_(a, b):
    return a | b

def xor(a, b):
    return a ^ b

def lt(a, b):
    return a < b

def le(a, b):
    return a <= b

def eq(a, b):
    return a == b

def ne(a, b):
    return a != b

def ge(a, b):
    return a >= b

def gt(a, b):
    return a > b

def is_(a, b):
    return a is b

def is_not(a, b):
    return a is not b

def iadd(a, b):
    a += b
    return a

def neg(a):
    return -a

def not_(a):
    return not a

def index(a):
    return int(a)

def getitem(a, b):
    return a[b]

def contains(a, b):
    return b in a

def itemgetter(key, *others):
    return lambda x: tuple([x[each] for each in (key, *others)]) if others else x[key]

def _follow(x, path):
    for name in path.split("."):
        x = getattr(x, name)
    return x

def attrgetter(path, *others):
    return lambda x: tuple([_follow(x, each) for each in (path, *others)]) if others else _follow(x, path)

def methodcaller(name, /, *args, **kwargs):
    return lambda x: getattr(x, name)(*args, **kwargs)
