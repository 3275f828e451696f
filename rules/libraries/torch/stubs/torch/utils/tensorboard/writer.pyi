import primitive

class SummaryWriter:
    __init__ = primitive.nothing
    __exit__ = primitive.nothing
    log_dir = logdir = primitive.some_text

    def get_logdir(self):
        return self.log_dir

    def __enter__(self):
        return self

    def __getattr__(self, name):
        return primitive.nothing
