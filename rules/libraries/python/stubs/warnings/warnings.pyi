from builtins import _Inert, _unchanging_decorator

catch_warnings = _Inert
deprecated = _unchanging_decorator
