import primitive
from torch import nn
from torchvision.models import _Stage

class _Segmenter(nn.Module):
    def __init__(self, width, head, num_classes=None, **options):
        classifier = nn.Sequential(*head, nn.Conv2d(width, 21 if num_classes is None else num_classes, 1))
        primitive.set_fields(self, training=True, _body=_Stage(3, 2048, 8), classifier=classifier)

    def forward(self, x):
        scores = nn.functional.interpolate(self.classifier(self._body(x)), x.shape[-2:])
        return {"out": scores}

def fcn_resnet50(*loading, **options):
    return _Segmenter(512, (_Stage(2048, 512), nn.BatchNorm2d(512), nn.ReLU(), nn.Dropout()), **options)

def deeplabv3_resnet50(*loading, **options):
    return _Segmenter(256, (_Stage(2048, 256), _Stage(256, 256), nn.BatchNorm2d(256), nn.ReLU()), **options)

fcn_resnet101 = fcn_resnet50
deeplabv3_resnet101 = deeplabv3_resnet50
