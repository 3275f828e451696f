import primitive
from torchvision import transforms

def get_model(name, **options):
    return _Builders.__getitem__(None, name)(**options)

class _Builders:
    def __getitem__(self, name):
        if primitive.is_known(name):
            return primitive.library("torchvision.models." + name)
        return primitive.unknown("attribute", "the name of the model is not known")

    def __contains__(self, name):
        return primitive.some_bool

    def __iter__(self):
        return primitive.each(primitive.some_text, primitive.dynamic)

    keys = __iter__

__dict__ = primitive.wrap("torchvision.models._Builders", None)

class _Trained:
    def transforms(self, **options):
        return transforms.Compose(
            [transforms.CenterCrop(224), transforms.v2.ToImage(), transforms.ConvertImageDtype()]
        )

    @property
    def meta(self):
        return {"categories": [*primitive.each(primitive.some_text, 1000)]}

class _Weights:
    DEFAULT = IMAGENET1K_V1 = IMAGENET1K_V2 = primitive.wrap("torchvision.models._Trained", None)
