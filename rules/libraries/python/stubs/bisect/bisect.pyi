import primitive

def bisect_right(a, x, *_, **__):
    return primitive.dynamic

bisect = bisect_left = bisect_right

def insort_right(a, x, *_, key=None):
    a.append(x)
    a.sort(key=key)

insort = insort_left = insort_right
