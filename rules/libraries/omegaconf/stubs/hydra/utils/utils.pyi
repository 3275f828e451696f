import functools
import importlib
import os

import primitive
from omegaconf import DictConfig, _is_config, _merged, _plain, _resolved

get_original_cwd = os.getcwd
to_absolute_path = os.fspath

def get_object(path):
    if not primitive.is_known(path):
        return primitive.unknown("import", "the name of the target is not known")
    name, *parts = path.split(".")
    found = importlib.import_module(name)
    for part in parts:
        name = name + "." + part
        is_module = primitive.sort(found) == "module" and primitive.has_module(name)
        found = importlib.import_module(name) if is_module else getattr(found, part)
    return found

def instantiate(config, *args, **kwargs):
    if primitive.sort(config) == "dict" or primitive.sort(config) == "object" and not _is_config(config):
        config = DictConfig(config)
    if primitive.sort(config) == "list":
        return [instantiate(item) for item in config]
    if not _is_config(config):
        return config
    if "_target_" not in config and "_target_" not in kwargs:
        holds_targets = [key for key, item in config._entries.items() if _has_target(item)]
        made = config.copy() if holds_targets else config
        for key in holds_targets:
            made._entries[key] = instantiate(config[key])
        return made
    recurses = kwargs.pop("_recursive_", config.get("_recursive_", True))
    entries = {key: config[key] for key in config if key not in kwargs}
    for key, given in kwargs.items():
        is_merged = primitive.sort(given) == "dict" and primitive.sort(config._entries.get(key)) == "dict"
        entries[key] = _resolved(_merged(config._entries[key], given), config._around) if is_merged else given
    target, is_partial = entries.pop("_target_"), entries.pop("_partial_", False)
    converts = entries.pop("_convert_", "none") != "none"
    entries.pop("_recursive_", None)
    args = args or [instantiate(item) for item in entries.get("_args_", ())]
    entries.pop("_args_", None)
    if recurses:
        entries = {key: _argument(item, converts) for key, item in entries.items()}
    callee = get_object(target) if primitive.sort(target) == "text" else target
    return functools.partial(callee, *args, **entries) if is_partial else callee(*args, **entries)

def _has_target(value):
    sort = primitive.sort(value)
    if sort == "dict":
        return "_target_" in value or any([_has_target(item) for item in value.values()])
    return sort == "list" and any([_has_target(item) for item in value])

def _argument(value, converts):
    if primitive.sort(value) == "list" and primitive.is_known(len(value)):
        return [_argument(item, converts) for item in value]
    made = instantiate(value) if _is_config(value) else value
    return _plain(made, True) if converts and _is_config(made) else made
