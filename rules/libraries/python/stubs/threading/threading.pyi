from builtins import _Inert

import primitive

Lock = RLock = Event = Condition = Semaphore = current_thread = _Inert

class local: ...

class Thread:
    join = primitive.nothing

    def __init__(self, group=None, target=None, name=None, args=(), kwargs=None, daemon=None):
        self._work = lambda: None if target is None else target(*args, **(kwargs or {}))

    def run(self):
        self._work()

    def start(self):
        self.run()
