from builtins import _stream

import primitive

class tqdm:
    update = close = refresh = reset = write = __exit__ = primitive.nothing
    set_description = set_description_str = set_postfix = set_postfix_str = primitive.nothing
    n = total = primitive.some_int

    def __init__(self, iterable=None, *_, **__):
        self.iterable = iterable

    def __iter__(self):
        return _stream(self.iterable)

    def __len__(self):
        return len(self.iterable)

    def __enter__(self):
        return self

tqdm_notebook = tqdm

def trange(*bounds, **_):
    return tqdm(range(*bounds))
