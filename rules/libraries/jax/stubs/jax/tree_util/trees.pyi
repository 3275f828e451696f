"""Pytrees. An object is a node if its class has `_map_children(function, others)`."""

import copy

import primitive

def _map(function, tree, others):
    """`others` are trees of which `tree` is a prefix."""
    sort = primitive.sort(tree)
    if sort == "tuple" or sort == "list" or (sort == "object" and isinstance(tree, tuple)):
        if others:
            return _like(
                tree,
                [
                    _map(function, part, (*[other[index] for other in others],))
                    for index, part in enumerate(tree)
                ],
            )
        return _like(tree, [_map(function, part, ()) for part in tree])
    if sort == "dict":
        return {key: _map(function, part, (*[other[key] for other in others],)) for key, part in tree.items()}
    if sort == "object" and primitive.special(tree, "_map_children") is not None:
        return tree._map_children(function, others)
    return tree if sort == "none" or sort == "opaque" else function(tree, *others)

def _like(sequence, parts):
    sort = primitive.sort(sequence)
    return (*parts,) if sort == "tuple" else parts if sort == "list" else sequence._make(parts)

def _map_prefix(function, tree, prefix):
    """`function` gets each leaf, and the leaf of `prefix` above it."""
    sort = primitive.sort(prefix)
    if sort == "int" or sort == "none":
        return _map(lambda x: function(x, prefix), tree, ())
    if sort == "dict":
        return {key: _map_prefix(function, part, prefix[key]) for key, part in tree.items()}
    if sort == "tuple" or sort == "list" or (sort == "object" and isinstance(prefix, tuple)):
        return _like(tree, [_map_prefix(function, part, axes) for part, axes in zip(tree, prefix)])
    return primitive.unknown("unmodelled", "axes that are given by an object")

def _map_fields(node, names, function, others):
    made = copy.copy(node)
    for name in names:
        primitive.set_plainly(
            made, name, _map(function, getattr(node, name), (*[getattr(other, name) for other in others],))
        )
    return made

def _map_arrays(node, function, others):
    """For a module, whose other fields are settings."""
    names = [
        name
        for name, x in vars(node).items()
        if primitive.sort(x) in ("tensor", "tuple", "list", "dict", "object")
    ]
    return _map_fields(
        node, names, lambda x, *rest: function(x, *rest) if primitive.sort(x) == "tensor" else x, others
    )

def _leaves(tree):
    found = []
    _map(found.append, tree, ())
    return found

def _unlisted():
    return primitive.unknown("unmodelled", "the list of a tree's leaves")

def tree_map(f, tree, *rest, is_leaf=None):
    return (
        _map(f, tree, rest) if is_leaf is None else primitive.unknown("unmodelled", "tree_map with is_leaf")
    )

def tree_leaves(tree, is_leaf=None):
    """JAX sorts the keys of dicts, so only a flat sequence keeps its order and its length here."""
    if is_leaf is not None or primitive.sort(tree) == "opaque":
        return _unlisted()
    return [*primitive.any_of(_leaves(tree))]

def register_pytree_node(cls, flatten, unflatten):
    def map_children(node, function, others):
        children, settings = flatten(node)
        return unflatten(
            settings, _map(function, (*children,), (*[(*flatten(other)[0],) for other in others],))
        )

    cls._map_children = map_children

def register_pytree_node_class(cls):
    register_pytree_node(cls, cls.tree_flatten, cls.tree_unflatten)
    return cls

def register_dataclass(cls, data_fields=None, meta_fields=None, drop_fields=()):
    cls._map_children = (
        _map_arrays
        if data_fields is None
        else lambda node, function, others: _map_fields(node, data_fields, function, others)
    )
    return cls
