import torch
from torch import nn


class Classifier(nn.Module):
    def __init__(self, channels, classes):
        super().__init__()
        self.convolve = nn.Conv2d(channels, 32, kernel_size=3)
        self.head = nn.Linear(32 * 13 * 13, classes)

    def forward(self, images):
        maps = torch.max_pool2d(self.convolve(images).relu(), 2)
        return self.head(maps.flatten(1))
