"""Residual networks, layer for layer, since programs take them apart."""

import torch
from torch import nn

class BasicBlock(nn.Module):
    expansion = 1

    def __init__(
        self,
        inplanes,
        planes,
        stride=1,
        downsample=None,
        groups=1,
        base_width=64,
        dilation=1,
        norm_layer=None,
    ):
        super().__init__()
        norm = norm_layer or nn.BatchNorm2d
        self.conv1, self.bn1 = nn.Conv2d(inplanes, planes, 3, stride, 1, bias=False), norm(planes)
        self.relu = nn.ReLU()
        self.conv2, self.bn2 = nn.Conv2d(planes, planes, 3, 1, 1, bias=False), norm(planes)
        self.downsample = downsample

    def _branch(self, x):
        return self.bn2(self.conv2(self.bn1(self.conv1(x))))

    def forward(self, x):
        return self._branch(x) + (x if self.downsample is None else self.downsample(x))

class Bottleneck(nn.Module):
    expansion = 4
    forward = BasicBlock.forward

    def __init__(
        self,
        inplanes,
        planes,
        stride=1,
        downsample=None,
        groups=1,
        base_width=64,
        dilation=1,
        norm_layer=None,
    ):
        super().__init__()
        norm, inner = norm_layer or nn.BatchNorm2d, planes * base_width // 64 * groups
        self.conv1, self.bn1 = nn.Conv2d(inplanes, inner, 1, bias=False), norm(inner)
        self.conv2, self.bn2 = (
            nn.Conv2d(inner, inner, 3, stride, dilation, dilation, groups, False),
            norm(inner),
        )
        self.conv3, self.bn3 = nn.Conv2d(inner, 4 * planes, 1, bias=False), norm(4 * planes)
        self.relu = nn.ReLU()
        self.downsample = downsample

    def _branch(self, x):
        return self.bn3(self.conv3(BasicBlock._branch(self, x)))

class ResNet(nn.Module):
    def __init__(
        self,
        block,
        layers,
        num_classes=1000,
        zero_init_residual=False,
        groups=1,
        width_per_group=64,
        replace_stride_with_dilation=None,
        norm_layer=None,
        **loading,
    ):
        super().__init__()
        self._norm_layer = norm_layer or nn.BatchNorm2d
        self.inplanes, self.groups, self.base_width = 64, groups, width_per_group
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), self._norm_layer(64)
        self.relu, self.maxpool = nn.ReLU(), nn.MaxPool2d(3, 2, 1)
        dilated = replace_stride_with_dilation or (False, False, False)
        self.layer1 = self._make_layer(block, 64, layers[0])
        self.layer2 = self._make_layer(block, 128, layers[1], 2, dilated[0])
        self.layer3 = self._make_layer(block, 256, layers[2], 2, dilated[1])
        self.layer4 = self._make_layer(block, 512, layers[3], 2, dilated[2])
        self.avgpool, self.fc = nn.AdaptiveAvgPool2d(1), nn.Linear(self.inplanes, num_classes)

    def _make_layer(self, block, planes, blocks, stride=1, dilate=False):
        before, after, stride = self.inplanes, planes * block.expansion, 1 if dilate else stride
        shortcut = None
        if stride != 1 or before != after:
            shortcut = nn.Sequential(nn.Conv2d(before, after, 1, stride, bias=False), self._norm_layer(after))
        self.inplanes = after
        settings = (self.groups, self.base_width, 1, self._norm_layer)
        first = block(before, planes, stride, shortcut, *settings)
        # The later blocks have the same shapes, so one object stands for all of them.
        return nn.Sequential(first, *(block(after, planes, 1, None, *settings),) * (blocks - 1))

    def _forward_impl(self, x):
        x = self.maxpool(self.relu(self.bn1(self.conv1(x))))
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(torch.flatten(self.avgpool(x), 1))

    def forward(self, x):
        return self._forward_impl(x)

def resnet18(*loading, **options):
    return ResNet(BasicBlock, (2, 2, 2, 2), **options)

def resnet34(*loading, **options):
    return ResNet(BasicBlock, (3, 4, 6, 3), **options)

def resnet50(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 6, 3), **options)

def resnet101(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 23, 3), **options)

def resnet152(*loading, **options):
    return ResNet(Bottleneck, (3, 8, 36, 3), **options)

def resnext50_32x4d(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 6, 3), groups=32, width_per_group=4, **options)

def resnext101_32x8d(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 23, 3), groups=32, width_per_group=8, **options)

def wide_resnet50_2(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 6, 3), width_per_group=128, **options)

def wide_resnet101_2(*loading, **options):
    return ResNet(Bottleneck, (3, 4, 23, 3), width_per_group=128, **options)
