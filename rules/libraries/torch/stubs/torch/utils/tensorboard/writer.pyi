import primitive

class SummaryWriter:
    __init__ = primitive.nothing
    __exit__ = primitive.nothing
    log_dir = primitive.some_text

    def __enter__(self):
        return self

    def __getattr__(self, name):
        return primitive.nothing
