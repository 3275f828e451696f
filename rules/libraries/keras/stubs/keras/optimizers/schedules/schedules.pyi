import keras

class LearningRateSchedule:
    def __init__(self, *settings, **options): ...
    def __call__(self, step):
        return keras._like(step, "float32")

ExponentialDecay = PiecewiseConstantDecay = PolynomialDecay = InverseTimeDecay = LearningRateSchedule
CosineDecay = CosineDecayRestarts = LearningRateSchedule
