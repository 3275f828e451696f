"""api/reading/data/hydra.py composes the files."""

import contextlib
import functools
import inspect
import os
from builtins import _read

import primitive
from omegaconf import DictConfig, OmegaConf, _rooted

def _composed(folder, name, words, is_main=False):
    stored = primitive.state.get(("hydra", name))
    if name is None or stored is not None:
        config = DictConfig(stored)
        if "defaults" in config:
            return primitive.unknown("unmodelled", "a defaults list in a structured config")
        return OmegaConf.merge(config, OmegaConf.from_dotlist([word.lstrip("+") for word in words]))
    found = _read(folder, "hydra", {"name": name, "words": words})
    if is_main and primitive.sort(found) == "dict":
        primitive.judge_command_line(words, found["refusal"])
        primitive.offer("", "", (*found["words"],))
    return _rooted(found["settings"])

def main(config_path=".", config_name=None, version_base=None):
    def decorate(function):
        def run(given=None):
            if given is not None:
                return function(given)
            folder = os.path.join(
                os.path.dirname(primitive.file_of(inspect.unwrap(function))), config_path or "."
            )
            function(_composed(folder, *_chosen(config_name, primitive.command_line()), True))

        return functools.wraps(function)(run)

    return decorate

def _chosen(name, words):
    """The name of the config and the overrides, apart from Hydra's own flags."""
    overrides = ()
    for before, word in zip(("", *words), words):
        if before in ("--config-name", "-cn") or word.startswith(("--config-name=", "-cn=")):
            name = word.rpartition("=")[2]
        elif not word.startswith("-"):
            overrides = (*overrides, word)
    return name, overrides

def initialize(config_path=".", *rest, config_dir=None, **options):
    primitive.state["hydra folder"] = config_dir or config_path
    return contextlib.nullcontext()

initialize_config_dir = initialize

def compose(config_name=None, overrides=None, **options):
    return _composed(primitive.state.get("hydra folder", "."), config_name, (*(overrides or ()),))
