import argparse

import torch
from model import Classifier
from torchvision import datasets, transforms

parser = argparse.ArgumentParser()
parser.add_argument("--batch", type=int, default=64)
parser.add_argument("--size", type=int, default=28)
options = parser.parse_args()

prepare = transforms.Compose([transforms.Resize(options.size), transforms.ToTensor()])
digits = datasets.MNIST("data", download=True, transform=prepare)
model = Classifier(channels=1, classes=10)
optimizer = torch.optim.AdamW(model.parameters())
for images, labels in torch.utils.data.DataLoader(digits, options.batch):
    loss = torch.nn.functional.cross_entropy(model(images), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
