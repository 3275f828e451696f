"""Models of which only the ends are modelled: what they take, and the head that programs replace."""

import collections

import torch
from torch import nn
from torchvision.models import _Classifier, _head, _Stage

class _Pooled(nn._Outline):
    """The body gives so many features to the child that `head` names."""

    def __init__(self, width, head, layer):
        super().__init__(_width=width, _ends=(head, "AuxLogits"), **{head: layer})

    def forward(self, x):
        return getattr(self, self._ends[0])(self._images(x, 3).new_empty((x.shape[0], self._width)))

def _pooled(width, head, num_classes=1000, **options):
    return _Pooled(width, head, nn.Linear(width, num_classes))

def shufflenet_v2_x0_5(*loading, **options):
    return _pooled(1024, "fc", **options)

def shufflenet_v2_x1_0(*loading, **options):
    return _pooled(1024, "fc", **options)

def regnet_y_400mf(*loading, **options):
    return _pooled(440, "fc", **options)

def regnet_y_800mf(*loading, **options):
    return _pooled(784, "fc", **options)

def regnet_x_400mf(*loading, **options):
    return _pooled(400, "fc", **options)

def swin_t(*loading, **options):
    return _pooled(768, "head", **options)

def swin_s(*loading, **options):
    return _pooled(768, "head", **options)

def swin_b(*loading, **options):
    return _pooled(1024, "head", **options)

def swin_v2_t(*loading, **options):
    return _pooled(768, "head", **options)

def mnasnet1_0(*loading, num_classes=1000, **options):
    return _Pooled(1280, "classifier", _head(1280, num_classes))

def _vit(width, num_classes=1000, **options):
    model = _Pooled(width, "heads", nn.Sequential({"head": nn.Linear(width, num_classes)}))
    model.hidden_dim = width
    return model

def vit_b_16(*loading, **options):
    return _vit(768, **options)

def vit_b_32(*loading, **options):
    return _vit(768, **options)

def vit_l_16(*loading, **options):
    return _vit(1024, **options)

def vit_l_32(*loading, **options):
    return _vit(1024, **options)

def vit_h_14(*loading, **options):
    return _vit(1280, **options)

InceptionOutputs = collections.namedtuple("InceptionOutputs", ["logits", "aux_logits"])

class _Inception(_Pooled):
    def forward(self, x):
        logits = super().forward(x)
        if self.training and self.aux_logits and self.AuxLogits is not None:
            return InceptionOutputs(logits, self.AuxLogits(x))
        return logits

def inception_v3(*loading, num_classes=1000, aux_logits=True, **options):
    model = _Inception(2048, "fc", nn.Linear(2048, num_classes))
    model.aux_logits, model.AuxLogits = aux_logits, _pooled(768, "fc", num_classes) if aux_logits else None
    return model

class _Unflattened(_Classifier):
    def forward(self, x):
        x = self.features(x)
        return (
            torch.flatten(self.classifier(x), 1) if self.avgpool is None else self.classifier(self.avgpool(x))
        )

def squeezenet1_1(*loading, num_classes=1000, **options):
    pool = nn.MaxPool2d(3, 2, ceil_mode=True)
    fires = [
        _Stage(*sizes)
        for sizes in (
            (64, 128),
            (128, 128),
            (128, 256),
            (256, 256),
            (256, 384),
            (384, 384),
            (384, 512),
            (512, 512),
        )
    ]
    features = nn.Sequential(
        nn.Conv2d(3, 64, 3, 2), nn.ReLU(), pool, *fires[:2], pool, *fires[2:4], pool, *fires[4:]
    )
    head = nn.Sequential(nn.Dropout(), nn.Conv2d(512, num_classes, 1), nn.ReLU(), nn.AdaptiveAvgPool2d(1))
    return _Unflattened(features, None, head)

def _convnext(width, num_classes=1000, **options):
    layers = [nn.Sequential(nn.Conv2d(3, width, 4, 4), _Stage(width, width)), _Stage(width, width)]
    for _ in range(3):
        layers.append(nn.Sequential(_Stage(width, width), nn.Conv2d(width, 2 * width, 2, 2)))
        width *= 2
        layers.append(_Stage(width, width))
    head = nn.Sequential(_Stage(width, width), nn.Flatten(), nn.Linear(width, num_classes))
    return _Unflattened(nn.Sequential(*layers), nn.AdaptiveAvgPool2d(1), head)

def convnext_tiny(*loading, **options):
    return _convnext(96, **options)

def convnext_small(*loading, **options):
    return _convnext(96, **options)

def convnext_base(*loading, **options):
    return _convnext(128, **options)

def convnext_large(*loading, **options):
    return _convnext(192, **options)
