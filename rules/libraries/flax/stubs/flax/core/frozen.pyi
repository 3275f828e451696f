"""A frozen dict is taken for the dict itself."""

def freeze(x):
    return x

unfreeze = freeze

class FrozenDict:
    def __make__(x=(), **entries):
        return dict(x, **entries) if entries or x == () else x
