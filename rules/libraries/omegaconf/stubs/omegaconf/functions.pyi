import contextlib
from builtins import _gives_text, _path_of

import primitive
from omegaconf import DictConfig, _is_config, _merged, _plain, _resolved, _select

def open_dict(config):
    return contextlib.nullcontext(config)

read_write = open_dict

def II(path):
    return "${" + path + "}"

def _rooted(value):
    return _resolved(value, ())

class OmegaConf:
    register_new_resolver = register_resolver = resolve = save = staticmethod(primitive.nothing)
    set_struct = set_readonly = staticmethod(primitive.nothing)
    to_yaml = staticmethod(_gives_text)
    is_dict = is_config = staticmethod(_is_config)

    @staticmethod
    def create(obj=None, *rest, **options):
        return (
            _rooted(primitive.read(obj, "literal omegaconf"))
            if primitive.sort(obj) == "text"
            else DictConfig(obj)
        )

    structured = create

    @staticmethod
    def load(file_):
        return _rooted(primitive.read(_path_of(file_), "omegaconf"))

    @staticmethod
    def merge(first, *others):
        entries = _plain(first)
        for other in others:
            entries = _merged(entries, _plain(other))
        return _rooted(entries)

    unsafe_merge = merge

    @staticmethod
    def from_dotlist(dotlist):
        config = DictConfig()
        for word in dotlist:
            if not primitive.is_known(word):
                return primitive.unknown("data", "the settings on a command line")
            key, _, text = word.partition("=")
            OmegaConf.update(config, key, primitive.read(text, "literal omegaconf"))
        return config

    @staticmethod
    def from_cli(args_list=None):
        return OmegaConf.from_dotlist(primitive.command_line() if args_list is None else args_list)

    @staticmethod
    def update(cfg, key, value=None, **options):
        for part in key.split(".")[::-1]:
            value = {part: value}
        cfg.merge_with(value)

    @staticmethod
    def select(cfg, key, *, default=None, **options):
        try:
            return _select(cfg, key)
        except KeyError:
            return default

    @staticmethod
    def to_container(cfg, *, resolve=False, **options):
        return _plain(cfg, resolve)
