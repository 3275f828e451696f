import primitive

class str:
    __len__ = primitive.length
    __iter__ = primitive.items

    def __make__(x="", *_, **__):
        return format(x)

class bytes:
    def decode(self, *_, **__):
        return primitive.some_text

def format(x, spec=""):
    return primitive.formatted(x, spec)

def repr(x):
    return primitive.some_text
