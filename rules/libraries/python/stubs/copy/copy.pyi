import primitive

def _blank(x):
    """A new instance of the class of x, with the items or entries that a built-in base gives it."""
    made = primitive.new_copy(type(x))
    if isinstance(x, dict):
        primitive.set_entries(made, primitive.copy(x))
    elif isinstance(x, (list, tuple, frozenset)):
        primitive.set_items(made, primitive.items(x))
    return made

def copy(x):
    sort = primitive.sort(x)
    if sort == "list" or sort == "dict":
        return x.copy()
    if sort != "object":
        return x
    if primitive.special(x, "__copy__") is not None:
        return x.__copy__()
    made = _blank(x)
    primitive.merge(primitive.namespace(made), primitive.namespace(x))
    return made

def deepcopy(x, memo=None):
    sort = primitive.sort(x)
    if sort == "object" or sort == "list" or sort == "dict":
        return _copy_once(x, {} if memo is None else memo)
    return x

def _copy_once(x, memo):
    key = primitive.wrap("builtins.object", x)
    made = primitive.lookup(memo, key)
    if made is not primitive.absent:
        return primitive.present(made)
    sort = primitive.sort(x)
    if sort == "list":
        return [deepcopy(item, memo) for item in x]
    if sort == "dict":
        return _copy_values(primitive.copy(x), memo)
    if primitive.special(x, "__deepcopy__") is not None:
        return x.__deepcopy__(memo)
    made = _blank(x)
    primitive.put(memo, key, made)
    primitive.merge(primitive.namespace(made), primitive.namespace(x))
    _copy_values(primitive.namespace(made), memo)
    return _copy_values(made, memo) if isinstance(x, dict) else made

def _copy_values(entries, memo):
    for key in primitive.mutable_keys(entries):
        primitive.put(entries, key, deepcopy(primitive.present(primitive.lookup(entries, key)), memo))
    return entries
