from builtins import _Inert, _unchanged, _unchanging_decorator

import primitive

skip = skipIf = skipUnless = _unchanging_decorator
expectedFailure = _unchanged
main = primitive.nothing

class SkipTest(Exception): ...

class TestCase:
    setUp = tearDown = primitive.nothing
    setUpClass = tearDownClass = classmethod(primitive.nothing)

    # The runner is not modelled, so the tests are code that nothing calls, and find the instance set up.
    def __init__(self, methodName="runTest"):
        self.setUpClass()
        self.setUp()

    def __getattr__(self, name):
        if name.startswith("assert") or name in ("subTest", "fail", "skipTest", "addCleanup"):
            return _Inert
        raise AttributeError
