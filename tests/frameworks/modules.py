"""Modules whose contracts `make test-frameworks` compares with real runs."""

import torch
from torch import nn


class Attention(nn.Module):
    def __init__(self, dim, heads):
        super().__init__()
        self.heads, self.qkv, self.out = heads, nn.Linear(dim, 3 * dim), nn.Linear(dim, dim)

    def forward(self, x):
        b, t, _ = x.shape
        q, k, v = self.qkv(x).view(b, t, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        weights = (q @ k.transpose(-1, -2)).softmax(-1)
        return self.out((weights @ v).transpose(1, 2).flatten(2)), weights


class Gated(nn.Module):
    def __init__(self, dim, hidden):
        super().__init__()
        self.norm, self.inner = nn.LayerNorm(dim), nn.Linear(dim, 2 * hidden)

    def forward(self, x):
        value, gate = self.inner(self.norm(x)).chunk(2, dim=-1)
        return value * gate.sigmoid()


class Stem(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.layers = nn.Sequential(nn.Conv2d(3, channels // 4, 5, 2), nn.MaxPool2d(3, 2, 1))

    def forward(self, x):
        return self.layers(x).flatten(2)


class Tokens(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.words = nn.Embedding(config.words, config.dim)
        self.places = nn.Parameter(torch.zeros(config.longest, config.dim))

    def forward(self, ids):
        return self.words(ids) + self.places[: ids.size(1)]


class Recurrent(nn.Module):
    def __init__(self, inputs, hidden):
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True, bidirectional=True)

    def forward(self, x):
        return self.lstm(x)[0][:, -1]
