from builtins import _extend

import primitive

class _Sequence:
    __len__ = primitive.length
    __iter__ = primitive.items

    def __contains__(self, wanted):
        return primitive.contains(self, wanted)

    def index(self, wanted, start=0):
        for index, item in enumerate(self):
            if index >= start and item == wanted:
                return index
        raise ValueError

    def count(self, wanted):
        return len([item for item in self if item == wanted])

    def _equals(self, other):
        if len(self) != len(other):
            return False
        for mine, theirs in zip(self, other):
            if mine != theirs:
                return False
        return True

    def _precedes(self, other, when_equal):
        for mine, theirs in zip(self, other):
            if mine != theirs:
                return mine < theirs
        return when_equal if len(self) == len(other) else len(self) < len(other)

    def __lt__(self, other):
        return self._precedes(other, False)

    def __le__(self, other):
        return self._precedes(other, True)

    def __gt__(self, other):
        return not self._precedes(other, True)

    def __ge__(self, other):
        return not self._precedes(other, False)

class tuple(_Sequence):
    __getitem__ = primitive.item
    __mul__ = primitive.repeat
    __rmul__ = primitive.repeat

    def __make__(source=()):
        return (*source,)

    def __new__(cls, source=(), *_, **__):
        instance = primitive.new_object(cls)
        primitive.set_items(instance, (*source,))
        return instance

    def __add__(self, other):
        return primitive.join(self, primitive.items(other)) if isinstance(other, tuple) else NotImplemented

    def __eq__(self, other):
        return self._equals(other) if isinstance(other, tuple) else NotImplemented

    def __str__(self):
        if not (
            primitive.sort(self) == "tuple" and 0 < len(self) <= 6 and primitive.sort(self[0]) == "class"
        ):
            return primitive.some_text
        return "(" + ", ".join([repr(item) for item in self]) + (",)" if len(self) == 1 else ")")

    def __or__(self, other):
        return (*self, type(None) if other is None else other)

class list(_Sequence):
    def __make__(source=()):
        return primitive.new_list((*source,))

    def __new__(cls, *_, **__):
        instance = primitive.new_object(cls)
        primitive.set_items(instance, ())
        return instance

    def __init__(self, source=()):
        primitive.set_items(self, (*source,))

    def __getitem__(self, index):
        found = primitive.item(self, index)
        return primitive.new_list(found) if primitive.sort(index) == "slice" else found

    def __setitem__(self, index, value):
        old = primitive.items(self)
        if primitive.sort(index) == "slice" and (index.step is None or index.step == 1):
            after = () if index.stop is None else old[index.stop :]
            new = (*old[: index.start or 0], *value, *after)
        elif primitive.sort(index) == "slice":
            new = primitive.as_long_as(primitive.any_of((*old, *value)), old)
        elif primitive.sort(index) == "int" and primitive.is_known(index) and primitive.is_known(len(old)):
            new = (*old[:index], value, *old[index:][1:])
        else:
            new = primitive.as_long_as(primitive.any_of((*old, value)), old)
        primitive.set_items(self, new)

    def __delitem__(self, index):
        if primitive.sort(index) != "slice":
            self.pop(index)
        elif index.step is None:
            self[index] = ()
        else:
            dropped = range(len(self))[index]
            primitive.set_items(self, (*[item for place, item in enumerate(self) if place not in dropped],))

    def __add__(self, other):
        if primitive.sort(other) == "opaque" or isinstance(other, list):
            return primitive.new_list(primitive.join(self, primitive.items(other)))
        return NotImplemented

    def __iadd__(self, other):
        _extend(self, (*other,))
        return self

    def __mul__(self, times):
        return primitive.new_list(primitive.repeat(self, times))

    __rmul__ = __mul__

    def __eq__(self, other):
        return self._equals(other) if isinstance(other, list) else NotImplemented

    def append(self, item):
        primitive.set_items(self, primitive.join(self, (item,)))

    def extend(self, other):
        _extend(self, (*other,))

    def insert(self, index, item):
        old = primitive.items(self)
        primitive.set_items(self, (*old[:index], item, *old[index:]))

    def pop(self, index=-1):
        old = primitive.items(self)
        item = old[index]
        primitive.set_items(self, old[:-1] if index == -1 else (*old[:index], *old[index:][1:]))
        return item

    def remove(self, item):
        self.pop(self.index(item))

    def clear(self):
        primitive.set_items(self, ())

    def copy(self):
        return primitive.new_list(self)

    def reverse(self):
        primitive.set_items(self, primitive.items(self)[::-1])

    def sort(self, key=None, reverse=False):
        primitive.set_items(self, primitive.items(sorted(self, key=key, reverse=reverse)))

class range(_Sequence):
    __getitem__ = primitive.item

    def __make__(start, stop=None, step=1):
        if stop is None:
            start, stop = 0, start
        start, stop, step = _as_index(start), _as_index(stop), _as_index(step)
        length = primitive.arithmetic("ceildiv", stop - start, step)
        return primitive.wrap("builtins.range", primitive.counting(start, step, length))

def _as_index(x):
    if primitive.sort(x) == "int":
        return x
    return int(x) if primitive.is_known(x) else primitive.some_int

def _length(x):
    return primitive.special(x, "__len__")()

def any(source):
    for item in source:
        if item:
            return True
    return False

def all(source):
    for item in source:
        if not item:
            return False
    return True

def _in_any_order(items):
    return primitive.as_long_as(primitive.any_of(items), items)

def _order_of_rows(rows, reverse):
    """The order of paths, or of tuples by their first items if those settle it, or else their first two."""
    if primitive.sort(rows[0]) == "wrapped" and hasattr(rows[0], "__fspath__"):
        return primitive.sorting_order(primitive.items([str(row) for row in rows]), reverse)
    if not all(primitive.sort(row) == "tuple" and len(row) > 1 for row in rows):
        return None
    firsts = primitive.items([row[0] for row in rows])
    distinct = primitive.first_occurrences(firsts)
    if distinct is not None and len(distinct) == len(rows):
        return primitive.sorting_order(firsts, reverse)
    inner = primitive.sorting_order(primitive.items([row[1] for row in rows]), reverse)
    if inner is None or any(len(row) > 2 for row in rows):
        return None
    outer = primitive.sorting_order(primitive.permuted(firsts, inner), reverse)
    return None if outer is None else primitive.permuted(inner, outer)

def sorted(source, key=None, reverse=False):
    items = (*source,)
    keys = items if key is None else primitive.items([key(item) for item in items])
    order = primitive.sorting_order(keys, reverse)
    if order is None and primitive.is_known(len(keys)) and 0 < len(keys) <= 64:
        order = _order_of_rows(keys, reverse)
    if order is None:
        return [*_in_any_order(items)]
    return [*primitive.permuted(items, order)]
