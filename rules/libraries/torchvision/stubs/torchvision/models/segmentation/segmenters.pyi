import primitive
from torch import nn
from torchvision.models import _Stage

def _convolutional(before, width):
    return _Stage(before, width), nn.BatchNorm2d(width), nn.ReLU(), nn.Dropout()

class _Segmenter(nn.Module):
    def __init__(
        self, width, head, pretrained=False, *rest, weights=None, num_classes=None, aux_loss=None, **options
    ):
        classes = 21 if num_classes is None else num_classes
        classifier = nn.Sequential(*head, nn.Conv2d(width, classes, 1))
        primitive.set_fields(self, training=True, _body=_Stage(3, 2048, 8), classifier=classifier)
        # The trained weights come with the second head.
        if aux_loss or pretrained or weights is not None:
            self.aux_classifier = nn.Sequential(*_convolutional(1024, 256), nn.Conv2d(256, classes, 1))
        else:
            self.aux_classifier = None

    def forward(self, x):
        features, size = self._body(x), x.shape[-2:]
        scores = {"out": nn.functional.interpolate(self.classifier(features), size)}
        if self.aux_classifier is not None:
            scores["aux"] = nn.functional.interpolate(self.aux_classifier(features[:, :1024]), size)
        return scores

def fcn_resnet50(*loading, **options):
    return _Segmenter(512, _convolutional(2048, 512), *loading, **options)

def deeplabv3_resnet50(*loading, **options):
    head = _Stage(2048, 256), _Stage(256, 256), nn.BatchNorm2d(256), nn.ReLU()
    return _Segmenter(256, head, *loading, **options)

fcn_resnet101 = fcn_resnet50
deeplabv3_resnet101 = deeplabv3_resnet50
