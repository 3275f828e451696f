from builtins import _abandon, _Iterator, _stream

import primitive

class chain:
    def __make__(*sources):
        return chain.from_iterable(sources)

    @staticmethod
    def from_iterable(sources):
        items = ()
        for source in sources:
            items = (*items, *source)
        return _Iterator(items)

# An endless iterator is one so long that whatever it is zipped with ends first.
_ENDLESS = 1 << 40

def repeat(item, times=_ENDLESS):
    return _Iterator(primitive.each(item, times))

def count(start=0, step=1):
    return _Iterator(primitive.counting(start, step, _ENDLESS))

def cycle(source):
    items = (*source,)
    return _Iterator(primitive.repeat(items, _ENDLESS >> 20) if primitive.is_known(len(items)) else items)

def islice(source, *bounds):
    items, part = _stream(source), slice(*bounds)
    if primitive.sort(items) == "resumption":
        return _part_of(items, part.start or 0, part.stop, part.step or 1)
    if part.stop is not None and not primitive.is_known(len(items)):
        # A stream may tell that it has so many items before its short last one.
        first = primitive.zipped((range(part.stop).__iter__(), items))
        if primitive.is_known(len(first)):
            items = primitive.each(items[0], len(first))
    return _Iterator(items[part] if primitive.is_known(len(items)) else items)

def _part_of(generator, start, stop, step):
    index = 0
    try:
        for item in () if stop is not None and stop <= 0 else generator:
            if index >= start and (index - start) % step == 0:
                yield item
            index += 1
            if stop is not None and index >= stop:
                return
    finally:
        _abandon(generator)

def accumulate(source, func=None, *, initial=None):
    items = (*source,) if initial is None else (initial, *source)
    totals = items[:1]
    for item in items[1:]:
        totals = (*totals, totals[-1] + item if func is None else func(totals[-1], item))
    return _Iterator(primitive.as_long_as(totals, items))

def product(*sources, repeat=1):
    rows = ((),)
    for items in [(*source,) for source in sources] * repeat:
        rows = [(*row, item) for row in rows for item in items]
    return _Iterator((*rows,))

def _choices(source, r, allows):
    items = (*source,)
    if not primitive.is_known(len(items)) or len(items) ** r > 256:
        return primitive.each(primitive.each(primitive.any_of(items)[0], r), None)
    rows = [row for row in product(range(len(items)), repeat=r) if allows(row)]
    return _Iterator((*[primitive.permuted(items, row) for row in rows],))

def combinations(source, r):
    return _choices(source, r, lambda row: all(a < b for a, b in zip(row, row[1:])))

def combinations_with_replacement(source, r):
    return _choices(source, r, lambda row: all(a <= b for a, b in zip(row, row[1:])))

def permutations(source, r=None):
    return _choices(source, len((*source,)) if r is None else r, lambda row: len(set(row)) == len(row))

def zip_longest(*sources, fillvalue=None):
    columns = [(*source,) for source in sources]
    longest = max(len(column) for column in columns)
    return zip(*[(*column, *primitive.each(fillvalue, longest - len(column))) for column in columns])

def pairwise(source):
    items = (*source,)
    return zip(items, items[1:])

def batched(source, n):
    items = (*source,)
    return [items[start : start + n] for start in range(0, len(items), n)]

def starmap(function, rows):
    return [function(*row) for row in rows]

def compress(data, selectors):
    return [item for item, is_kept in zip(data, selectors) if is_kept]

def filterfalse(predicate, source):
    return [item for item in source if not (item if predicate is None else predicate(item))]

def takewhile(predicate, source):
    kept = ()
    for item in source:
        if not predicate(item):
            break
        kept = (*kept, item)
    return kept

def dropwhile(predicate, source):
    items = (*source,)
    return items[len(takewhile(predicate, items)) :]

def tee(source, n=2):
    items = (*source,)
    return tuple([_Iterator(items) for _ in range(n)])

def groupby(source, key=None):
    groups = []
    for item in source:
        label = item if key is None else key(item)
        if not groups or groups[-1][0] != label:
            groups.append((label, []))
        groups[-1][1].append(item)
    return groups
