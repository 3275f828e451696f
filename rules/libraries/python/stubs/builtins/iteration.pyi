from builtins import _as_index

import primitive

def _stream(x):
    """What a loop over x runs over: a tuple of the items, or a generator's resumption."""
    if primitive.sort(x) != "object" and primitive.sort(x) != "wrapped" and primitive.sort(x) != "tensor":
        return _plain_items(x)
    method = primitive.special(x, "__iter__")
    if method is None:
        return _by_index(x)
    iterator = method()
    if primitive.sort(iterator) != "object":
        return iterator if primitive.sort(iterator) == "resumption" else (*iterator,)
    if isinstance(iterator, (_Iterator, _Generator)):
        return iterator.remaining()
    return _by_next(iterator).remaining()

def _plain_items(x):
    sort = primitive.sort(x)
    if sort == "resumption":
        return x
    if sort == "tuple" or sort == "list" or sort == "text" or sort == "opaque" or sort == "failed":
        return (*x,)
    method = primitive.special(x, "__iter__")
    if method is None:
        raise TypeError
    return (*method(),)

def _iterate(x):
    return (*_stream(x),)

def _collected(resumption):
    items = []
    for item in resumption:
        primitive.set_items(items, primitive.join(items, (item,)))
    return primitive.items(items)

def _by_index(x):
    if primitive.special(x, "__getitem__") is None:
        raise TypeError
    if primitive.special(x, "__len__") is None:
        return primitive.each(x[primitive.dynamic], primitive.dynamic)
    return primitive.items([x[index] for index in range(len(x))])

def _by_next(iterator):
    while True:
        try:
            item = iterator.__next__()
        except StopIteration:
            return
        yield item

class _Iterator:
    """A tuple and a place in it."""

    place = 0

    def __init__(self, items):
        self.items = items

    def remaining(self):
        items, place = self.items, self.place
        # How far the caller will read is not known.
        self.place = primitive.dynamic
        return items if primitive.is_known(place) and place == 0 else items[place:]

    def __iter__(self):
        return self

    def __next__(self):
        place = self.place
        if not primitive.is_known(place) or not primitive.is_known(len(self.items)):
            primitive.may_raise()
        try:
            item = self.items[place]
        except IndexError:
            raise StopIteration from None
        self.place = place + 1
        return item

    def send(self, value):
        return self.__next__()

    close = primitive.nothing

def _new_iterator(items):
    return _Iterator(primitive.items(items))

class _Generator:
    """rules/python/control/generators.dl keeps `_pause` and `_result`."""

    _result = None
    _taken = 0
    _any_item = ()

    def __init__(self, pause):
        self._pause = pause

    def __iter__(self):
        return self

    def remaining(self):
        if self._any_item:
            return primitive.any_of(self._any_item)
        return primitive.resumption(self, False, None)

    def __next__(self):
        return self.send(None)

    def send(self, value):
        taken = self._taken
        self._taken = taken + 1
        if not primitive.is_known(taken):
            return self._any_later(value)
        for item in primitive.resumption(self, False, value):
            return item
        raise StopIteration

    def _any_later(self, value):
        """In a lap of a long loop, one call stands for all that follow it."""
        primitive.may_raise()
        if self._any_item:
            return self._any_item[0]
        for item in primitive.resumption(self, False, value):
            if primitive.some_bool:
                break
        else:
            raise StopIteration
        self._any_item = (item,)
        return item

    def throw(self, exception, *_):
        for item in primitive.resumption(
            self, True, exception() if isinstance(exception, type) else exception
        ):
            return item
        raise StopIteration

    def close(self):
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            pass

def _final_value(source):
    return source._result if primitive.sort(source) == "object" and isinstance(source, _Generator) else None

def iter(source, sentinel=primitive.absent):
    if sentinel is not primitive.absent:
        return _Iterator(primitive.each(source(), primitive.dynamic))
    if primitive.sort(source) == "object" and primitive.special(source, "__iter__") is not None:
        source = source.__iter__()
        if primitive.sort(source) == "object":
            return source
    return _each_of(source) if primitive.sort(source) == "resumption" else _Iterator((*source,))

def _each_of(source):
    yield from source

def next(iterator, default=primitive.absent):
    # What stubs and arguments give for an iterator is a plain sequence.
    if primitive.sort(iterator) != "object":
        iterator = _Iterator((*iterator,))
    if default is primitive.absent:
        return iterator.__next__()
    try:
        item = iterator.__next__()
    except StopIteration:
        return default
    return item if _is_sure(iterator) else primitive.either(item, default)

def _is_sure(iterator):
    """Whether the end of the iterator would have shown."""
    if isinstance(iterator, _Iterator):
        return primitive.is_known(iterator.place) and primitive.is_known(len(iterator.items))
    return not isinstance(iterator, _Generator) or primitive.is_known(iterator._taken)

# An iterator that is used up on the spot can be a tuple, which is cheaper.

def zip(*sources, strict=False):
    columns = [_stream(source) if primitive.sort(source) == "object" else (*source,) for source in sources]
    for index in range(len(columns)) if primitive.is_known(len(columns)) else ():
        if primitive.sort(columns[index]) == "resumption":
            return _zip_along(columns[:index], columns[index], [(*rest,) for rest in columns[index + 1 :]])
    rows = primitive.zipped(columns)
    return _Iterator(rows) if primitive.is_kept() else rows

def _zip_along(before, generator, after):
    index = 0
    try:
        for item in generator if all(before) else ():
            if any(index >= len(column) for column in after):
                return
            yield (*[column[index] for column in before], item, *[column[index] for column in after])
            index += 1
            if any(index >= len(column) for column in before):
                return
    finally:
        _abandon(generator)

def _abandon(items):
    """A loop has left these items. Python closes a generator then, unless something else still holds it."""
    if primitive.sort(items) == "resumption" and primitive.some_bool:
        primitive.part(items, 0).close()

def enumerate(iterable, start=0):
    items = _stream(iterable) if primitive.sort(iterable) == "object" else (*iterable,)
    if primitive.sort(items) == "resumption":
        return _numbered(items, _as_index(start))
    rows = primitive.zipped((primitive.numbering(_as_index(start), items), items))
    return _Iterator(rows) if primitive.is_kept() else rows

def _numbered(generator, index):
    try:
        for item in generator:
            yield index, item
            index += 1
    finally:
        _abandon(generator)

def reversed(sequence):
    items = (*sequence,)[::-1]
    return _Iterator(items) if primitive.is_kept() else items

def map(function, *sources):
    if primitive.is_kept():
        return _mapped(function, zip(*sources))
    return primitive.items([function(*row) for row in zip(*sources)])

def _mapped(function, rows):
    for row in rows:
        yield function(*row)

def filter(function, source):
    items = primitive.items([item for item in source if (item if function is None else function(item))])
    return _Iterator(items) if primitive.is_kept() else items
