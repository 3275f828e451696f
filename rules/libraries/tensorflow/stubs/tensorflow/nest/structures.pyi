"""Structures are tuples, lists and dicts, nested to any depth. Anything else is a leaf."""

import primitive

def is_nested(seq):
    sort = primitive.sort(seq)
    return (
        sort == "tuple"
        or sort == "list"
        or sort == "dict"
        or (sort == "object" and isinstance(seq, (tuple, dict)))
    )

def _like(structure, items):
    sort = primitive.sort(structure)
    if sort == "tuple":
        return (*items,)
    return items if sort == "list" else type(structure)(*items)

def _map(function, structure):
    if not is_nested(structure):
        return function(structure)
    if isinstance(structure, dict):
        return {key: _map(function, value) for key, value in structure.items()}
    return _like(structure, [_map(function, item) for item in structure])

def _map_together(function, structures):
    first = structures[0]
    if not is_nested(first):
        return function(*structures)
    if isinstance(first, dict):
        return {key: _map_together(function, [each[key] for each in structures]) for key in first}
    return _like(first, [_map_together(function, row) for row in zip(*structures)])

def map_structure(func, *structure, **options):
    return _map(func, structure[0]) if len(structure) == 1 else _map_together(func, structure)

def flatten(structure, expand_composites=False):
    if not is_nested(structure):
        return [structure]
    items = [structure[key] for key in sorted(structure)] if isinstance(structure, dict) else structure
    return [leaf for item in items for leaf in flatten(item)]

def _pack(structure, leaves):
    if not is_nested(structure):
        return next(leaves)
    if isinstance(structure, dict):
        return {key: _pack(structure[key], leaves) for key in sorted(structure)}
    return _like(structure, [_pack(item, leaves) for item in structure])

def pack_sequence_as(structure, flat_sequence, expand_composites=False):
    return _pack(structure, iter(flat_sequence))

def _first_leaf(structure):
    if not is_nested(structure):
        return structure
    return _first_leaf([*structure.values()][0] if isinstance(structure, dict) else structure[0])

assert_same_structure = primitive.nothing
