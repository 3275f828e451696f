import primitive

class GradScaler:
    __init__ = unscale_ = update = load_state_dict = primitive.nothing

    def scale(self, outputs):
        return outputs

    def step(self, optimizer, *rest, **options):
        return optimizer.step(*rest, **options)

    def get_scale(self):
        return primitive.some_float

    def is_enabled(self):
        return primitive.some_bool

    def state_dict(self):
        return {"scale": primitive.some_float}
