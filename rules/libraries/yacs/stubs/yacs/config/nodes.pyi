from builtins import _gives_text, _path_of

import primitive
from easydict import EasyDict

class CfgNode(EasyDict):
    freeze = defrost = set_new_allowed = primitive.nothing
    dump = _gives_text
    __setattr__ = __setitem__ = primitive.set_plainly

    def __init__(self, init_dict=None, key_list=None, new_allowed=False):
        if init_dict is not None:
            self.merge_from_other_cfg(init_dict)

    def _nodes(self):
        """The names of the entries that are nodes themselves."""
        entries = vars(self)
        return [name for name in primitive.mutable_keys(entries) if primitive.sort(entries[name]) == "object"]

    def clone(self):
        made = type(self)()
        primitive.merge(vars(made), vars(self))
        for name in self._nodes():
            made[name] = self[name].clone()
        return made

    def _forget(self, source):
        primitive.merge(vars(self), dict.fromkeys(vars(self), source))

    def merge_from_other_cfg(self, cfg_other):
        if primitive.sort(cfg_other) == "opaque":
            self._forget(cfg_other)
            return
        for name, value in (cfg_other or {}).items():
            if primitive.sort(value) == "dict" or primitive.sort(value) == "object":
                if name not in self:
                    self[name] = type(self)()
                self[name].merge_from_other_cfg(value)
            else:
                self[name] = _decoded(value, self.get(name))

    def merge_from_file(self, cfg_filename):
        self.merge_from_other_cfg(primitive.read(_path_of(cfg_filename), "yaml"))

    def merge_from_list(self, cfg_list):
        for key, value in zip(cfg_list[::2], cfg_list[1::2]):
            if not primitive.is_known(key):
                self._forget(primitive.unknown("data", "the settings on a command line"))
                return
            for part in key.split(".")[::-1]:
                value = {part: value}
            self.merge_from_other_cfg(value)

def _decoded(value, old):
    """Text that spells a literal becomes one, and a list or tuple takes the sort of what it replaces."""
    if primitive.sort(value) == "text" and primitive.sort(old) != "text":
        value = (
            None
            if value == "None"
            else primitive.read(value.replace("(", "[").replace(")", "]"), "literal omegaconf")
        )
    return (*value,) if primitive.sort(value) == "list" and primitive.sort(old) == "tuple" else value
