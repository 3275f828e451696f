import dataclasses

from jax.tree_util import _map_fields

def field(pytree_node=True, *, metadata=None, **options):
    return dataclasses.field(is_static=not pytree_node, **options)

def _map_children(node, function, others):
    names = [field.name for field in dataclasses.fields(node) if not vars(field).get("is_static")]
    return _map_fields(node, names, function, others)

def dataclass(cls=None, **options):
    if cls is None:
        return dataclass
    cls._map_children, cls.replace = _map_children, dataclasses.replace
    return dataclasses.dataclass(cls, eq=False)

class PyTreeNode:
    def __init_subclass__(cls, **options):
        dataclass(cls)
