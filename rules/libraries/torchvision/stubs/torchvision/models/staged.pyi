"""Models with `features` and a `classifier`. Their stages have the real places, widths and strides."""

import primitive
import torch
from torch import nn
from torch.nn import _Layer

class _Stage(_Layer):
    """Layers that are not modelled one by one, so their weights are not listed."""

    def __init__(self, before, after, stride=1):
        unlisted = primitive.each(None, primitive.dynamic)
        primitive.set_fields(
            self, in_channels=before, out_channels=after, stride=stride, _items=unlisted, _names=None
        )

    def forward(self, x):
        filters = x.new_empty((self.out_channels, self.in_channels, 1, 1))
        return nn.functional.conv2d(x, filters, None, self.stride)

class _Classifier(nn.Module):
    def __init__(self, features, avgpool, classifier):
        primitive.set_fields(self, training=True, features=features, avgpool=avgpool, classifier=classifier)

    def forward(self, x):
        x = self.features(x)
        x = nn.functional.adaptive_avg_pool2d(x, 1) if self.avgpool is None else self.avgpool(x)
        return self.classifier(torch.flatten(x, 1))

def _unit(before, after, size, stride):
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, size // 2, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )

def _features(widths, halving):
    """Stages of these widths between two convolutions. Those at the places `halving` have stride 2."""
    stages = [
        _Stage(widths[place - 1], widths[place], 2 if place in halving else 1)
        for place in range(1, len(widths) - 1)
    ]
    return nn.Sequential(_unit(3, widths[0], 3, 2), *stages, _unit(widths[-2], widths[-1], 1, 1))

def _head(width, num_classes):
    return nn.Sequential(nn.Dropout(), nn.Linear(width, num_classes))

def alexnet(*loading, num_classes=1000, **options):
    relu, pool, drop = nn.ReLU(), nn.MaxPool2d(3, 2), nn.Dropout()
    early = (nn.Conv2d(3, 64, 11, 4, 2), relu, pool, nn.Conv2d(64, 192, 5, 1, 2), relu, pool)
    late = [
        layer
        for sizes in ((192, 384), (384, 256), (256, 256))
        for layer in (nn.Conv2d(*sizes, 3, 1, 1), relu)
    ]
    head = nn.Sequential(
        drop, nn.Linear(9216, 4096), relu, drop, nn.Linear(4096, 4096), relu, nn.Linear(4096, num_classes)
    )
    return _Classifier(nn.Sequential(*early, *late, pool), nn.AdaptiveAvgPool2d(6), head)

def _vgg(depths, normalised, num_classes=1000, **options):
    relu, drop, layers, before = nn.ReLU(), nn.Dropout(), [], 3
    for width, depth in zip((64, 128, 256, 512, 512), depths):
        for _ in range(depth):
            layers.extend(
                (nn.Conv2d(before, width, 3, 1, 1), *((nn.BatchNorm2d(width),) if normalised else ()), relu)
            )
            before = width
        layers.append(nn.MaxPool2d(2))
    head = nn.Sequential(
        nn.Linear(25088, 4096), relu, drop, nn.Linear(4096, 4096), relu, drop, nn.Linear(4096, num_classes)
    )
    return _Classifier(nn.Sequential(*layers), nn.AdaptiveAvgPool2d(7), head)

def vgg11(*loading, **options):
    return _vgg((1, 1, 2, 2, 2), False, **options)

def vgg11_bn(*loading, **options):
    return _vgg((1, 1, 2, 2, 2), True, **options)

def vgg13(*loading, **options):
    return _vgg((2, 2, 2, 2, 2), False, **options)

def vgg13_bn(*loading, **options):
    return _vgg((2, 2, 2, 2, 2), True, **options)

def vgg16(*loading, **options):
    return _vgg((2, 2, 3, 3, 3), False, **options)

def vgg16_bn(*loading, **options):
    return _vgg((2, 2, 3, 3, 3), True, **options)

def vgg19(*loading, **options):
    return _vgg((2, 2, 4, 4, 4), False, **options)

def vgg19_bn(*loading, **options):
    return _vgg((2, 2, 4, 4, 4), True, **options)

def _densenet(width, growth, depths, num_classes=1000, **options):
    layers = {
        "conv0": nn.Conv2d(3, width, 7, 2, 3, bias=False),
        "norm0": nn.BatchNorm2d(width),
        "relu0": nn.ReLU(),
        "pool0": nn.MaxPool2d(3, 2, 1),
    }
    for number, depth in enumerate(depths, 1):
        layers[f"denseblock{number}"] = _Stage(width, width + depth * growth)
        width += depth * growth
        if number < len(depths):
            layers[f"transition{number}"] = nn.Sequential(_Stage(width, width // 2), nn.AvgPool2d(2))
            width //= 2
    features = nn.Sequential({**layers, "norm5": nn.BatchNorm2d(width)})
    return _Classifier(features, None, nn.Linear(width, num_classes))

def densenet121(*loading, **options):
    return _densenet(64, 32, (6, 12, 24, 16), **options)

def densenet161(*loading, **options):
    return _densenet(96, 48, (6, 12, 36, 24), **options)

def densenet169(*loading, **options):
    return _densenet(64, 32, (6, 12, 32, 32), **options)

def densenet201(*loading, **options):
    return _densenet(64, 32, (6, 12, 48, 32), **options)

def mobilenet_v2(*loading, num_classes=1000, width_mult=1.0, **options):
    if width_mult != 1.0:
        return primitive.unknown("unmodelled", "torchvision.models.mobilenet_v2 with another width")
    widths = (32, 16, 24, 24, 32, 32, 32, 64, 64, 64, 64, 96, 96, 96, 160, 160, 160, 320, 1280)
    return _Classifier(_features(widths, (2, 4, 7, 14)), None, _head(1280, num_classes))

def _mobilenet_v3(widths, halving, hidden, num_classes=1000, width_mult=1.0, **options):
    if width_mult != 1.0 or options.get("reduced_tail") or options.get("dilated"):
        return primitive.unknown("unmodelled", "a MobileNet V3 with other widths or strides")
    head = nn.Sequential(nn.Linear(widths[-1], hidden), nn.Hardswish(), *_head(hidden, num_classes))
    return _Classifier(_features(widths, halving), nn.AdaptiveAvgPool2d(1), head)

def mobilenet_v3_small(*loading, **options):
    return _mobilenet_v3((16, 16, 24, 24, 40, 40, 40, 48, 48, 96, 96, 96, 576), (1, 2, 4, 9), 1024, **options)

def mobilenet_v3_large(*loading, **options):
    widths = (16, 16, 24, 24, 40, 40, 40, 80, 80, 80, 80, 112, 112, 160, 160, 160, 960)
    return _mobilenet_v3(widths, (2, 4, 7, 13), 1280, **options)

def _efficientnet(widths, num_classes=1000, **options):
    return _Classifier(
        _features(widths, (2, 3, 4, 6)), nn.AdaptiveAvgPool2d(1), _head(widths[-1], num_classes)
    )

def efficientnet_b0(*loading, **options):
    return _efficientnet((32, 16, 24, 40, 80, 112, 192, 320, 1280), **options)

def efficientnet_b1(*loading, **options):
    return _efficientnet((32, 16, 24, 40, 80, 112, 192, 320, 1280), **options)

def efficientnet_b2(*loading, **options):
    return _efficientnet((32, 16, 24, 48, 88, 120, 208, 352, 1408), **options)

def efficientnet_b3(*loading, **options):
    return _efficientnet((40, 24, 32, 48, 96, 136, 232, 384, 1536), **options)

def efficientnet_b4(*loading, **options):
    return _efficientnet((48, 24, 32, 56, 112, 160, 272, 448, 1792), **options)

def efficientnet_b5(*loading, **options):
    return _efficientnet((48, 24, 40, 64, 128, 176, 304, 512, 2048), **options)

def efficientnet_b6(*loading, **options):
    return _efficientnet((56, 32, 40, 72, 144, 200, 344, 576, 2304), **options)

def efficientnet_b7(*loading, **options):
    return _efficientnet((64, 32, 48, 80, 160, 224, 384, 640, 2560), **options)

def efficientnet_v2_s(*loading, **options):
    return _efficientnet((24, 24, 48, 64, 128, 160, 256, 1280), **options)

def efficientnet_v2_m(*loading, **options):
    return _efficientnet((24, 24, 48, 80, 160, 176, 304, 512, 1280), **options)

def efficientnet_v2_l(*loading, **options):
    return _efficientnet((32, 32, 64, 96, 192, 224, 384, 640, 1280), **options)
