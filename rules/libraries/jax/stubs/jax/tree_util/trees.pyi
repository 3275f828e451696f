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

def _is_plain(tree):
    """Whether the order of its leaves is known, which it is not within other objects than named tuples."""
    sort = primitive.sort(tree)
    if sort == "tuple" or sort == "list" or sort == "dict" or (sort == "object" and isinstance(tree, tuple)):
        parts = tree.values() if sort == "dict" else tree
        return primitive.is_known(len(tree)) and all([_is_plain(part) for part in parts])
    return sort != "object" and sort != "opaque"

def _in_order(function, tree):
    """As `_map`, for a plain tree. JAX sorts the keys of dicts."""
    sort = primitive.sort(tree)
    if sort == "dict":
        return {key: _in_order(function, tree[key]) for key in sorted(tree)}
    if sort == "tuple" or sort == "list" or sort == "object":
        return _like(tree, [_in_order(function, part) for part in tree])
    return tree if tree is None else function(tree)

def tree_leaves(tree, is_leaf=None):
    if is_leaf is not None or primitive.sort(tree) == "opaque":
        return _unlisted()
    if not _is_plain(tree):
        return [*primitive.any_of(_leaves(tree))]
    found = []
    _in_order(found.append, tree)
    return found

class PyTreeDef:
    def __init__(self, tree):
        self._tree = tree

    @property
    def num_leaves(self):
        return len(tree_leaves(self._tree))

    def unflatten(self, leaves):
        if not _is_plain(self._tree) or primitive.sort(leaves) == "opaque":
            return primitive.unknown("unmodelled", "a tree of objects that is made from its leaves")
        left = [*leaves]
        return _in_order(lambda _: left.pop(0), self._tree)

def tree_structure(tree, is_leaf=None):
    return PyTreeDef(tree if is_leaf is None else _unlisted())

def tree_flatten(tree, is_leaf=None):
    return tree_leaves(tree, is_leaf), tree_structure(tree, is_leaf)

def tree_unflatten(treedef, leaves):
    return treedef.unflatten(leaves)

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
