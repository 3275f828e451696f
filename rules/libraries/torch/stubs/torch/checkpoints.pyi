"""Saving and loading. A file holds what the program has saved to it, or else what it holds in the project."""

import argparse
from builtins import _path_of, _read, _store, _stored

import primitive
import torch
from torch.nn import _StateDict

def _kept(x):
    """x as it is now, whatever the program does with it later."""
    sort = primitive.sort(x)
    if sort == "object" and isinstance(x, _StateDict):
        return x._kept()
    if sort == "dict":
        return {**x, **{key: _kept(x[key]) for key in primitive.mutable_keys(x)}}
    return _unseen() if sort == "object" or sort == "list" else x

def _unseen():
    return primitive.wrap("torch._Unseen", None)

class _Unseen: ...

def save(obj, f, *rest, **options):
    if primitive.is_known(_path_of(f)):
        _store(f, _kept(obj))
    else:
        primitive.state["saved anywhere"] = True

def _restored(x):
    sort = primitive.sort(x)
    if sort == "object":
        return x._kept()
    if sort == "dict":
        return {
            **x,
            **{
                key: _restored(item)
                for key, item in x.items()
                if primitive.sort(item) in ("dict", "object", "wrapped")
            },
        }
    if sort == "wrapped" and isinstance(x, _Unseen):
        return primitive.unknown("data", "an object in a checkpoint")
    return x

def _decoded(x):
    """api/reading/data/checkpoints.py has the forms."""
    sort = primitive.sort(x)
    if sort == "tuple":
        if x[0] == "tensor":
            return torch._saved(x[1], x[2])
        if x[0] == "other":
            return primitive.unknown("data", "an object in a checkpoint")
        return (*_decoded(x[1]),) if x[0] == "tuple" else argparse.Namespace(**_decoded(x[1]))
    if sort == "dict":
        return {key: _decoded(item) for key, item in x.items()}
    return [_decoded(item) for item in x] if sort == "list" else x

def _from_file(f, reader):
    if "saved anywhere" in primitive.state:
        return _unknown_checkpoint()
    for held in _stored(f):
        return _unknown_checkpoint() if held is None else _restored(held)
    return _decoded(_read(f, reader, {}))

def _unknown_checkpoint(*source, **options):
    return primitive.unknown("data", "the contents of a checkpoint")

def load(f, *rest, **options):
    return _from_file(f, "checkpoint")

def _load_tensors(filename, *rest, **options):
    return _from_file(filename, "tensors")

def _check_load(module, state, strict):
    """Where the names on either side are not all known, nothing is checked."""
    sort = primitive.sort(state)
    if sort != "dict" and not (sort == "object" and isinstance(state, (dict, _StateDict))):
        return
    names, given = primitive.registered(module, "state", "path"), (*state.keys(),)
    if not primitive.is_known(len(names)) or not primitive.is_known(len(given)):
        return
    tensors, values = primitive.registered(module, "state", "value"), (*state.values(),)
    verdict = torch._match_state(names, tensors, given, values, bool(strict))
    if primitive.sort(verdict) != "tuple" or verdict == ("", "") or not _loads_plainly(module):
        return
    if len(verdict) == 3:
        torch._refuse_weight(tensors[verdict[0]], values[verdict[1]], verdict[2])
    elif verdict[0]:
        extra = f", and the model has no place for {verdict[1]}" if verdict[1] else ""
        primitive.fail("checkpoint", f"loading weights: the checkpoint lacks {verdict[0]}{extra}")
    elif not _may_hold_more(module):
        primitive.fail("checkpoint", f"loading weights: the model has no place for {verdict[1]}")

def _loads_plainly(module):
    """No code of the program's, and none that is not seen, has a say in it."""
    if "hooks on loading" in primitive.state or not primitive.is_known(len(vars(module))):
        return False
    return not _has_own(module, "_load_from_state_dict") and not _has_own(module, "state_dict")

def _may_hold_more(module):
    """An unknown in a field may be a layer."""
    for part in module.modules():
        for value in vars(part).values():
            if primitive.sort(value) == "opaque":
                return True
    return False

def _has_own(module, name):
    return (
        primitive.is_own(getattr(type(module), name, primitive.nothing))
        or len(primitive.overriding(module, name)) != 0
    )
