import importlib

import primitive
from absl.flags import FlagHolder, _define

def DEFINE_config_dict(name, config, *rest, **options):
    for word in primitive.command_line():
        if word.startswith("--" + name + "."):
            path, _, text = word.partition("=")
            _, *outer, last = path.split(".")
            node = config
            for part in outer:
                node = node[part]
            node[last] = primitive.read(text.replace("(", "[").replace(")", "]"), "literal omegaconf")
    return FlagHolder(name, config)

def DEFINE_config_file(name, default=None, *rest, **options):
    path = _define(name, default, str).value
    if path is None:
        return FlagHolder(name, primitive.unknown("data", "a config that the command line names"))
    file, _, given = path.partition(":")
    module = importlib.import_module(file.removeprefix("./").removesuffix(".py").replace("/", "."))
    return DEFINE_config_dict(name, module.get_config(given) if given else module.get_config())
