from builtins import _unchanged

abstractmethod = _unchanged
abstractproperty = property
abstractclassmethod = classmethod
abstractstaticmethod = staticmethod

class ABCMeta(type): ...

class ABC:
    register = staticmethod(_unchanged)
