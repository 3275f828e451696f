from builtins import _unchanged

abstractmethod = _unchanged
abstractproperty = property
abstractclassmethod = classmethod
abstractstaticmethod = staticmethod

class ABCMeta(type):
    _changes_nothing = True

class ABC:
    register = staticmethod(_unchanged)
