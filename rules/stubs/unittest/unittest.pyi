from builtins import _Inert, _unchanged, _unchanging_decorator

import primitive

skip = skipIf = skipUnless = _unchanging_decorator
expectedFailure = _unchanged

class SkipTest(Exception): ...

class TestCase:
    setUp = tearDown = primitive.nothing
    setUpClass = tearDownClass = classmethod(primitive.nothing)

    def __getattr__(self, name):
        if name.startswith("assert") or name in ("subTest", "fail", "skipTest", "addCleanup"):
            return _Inert
        raise AttributeError
