from builtins import _peek

import numpy
import primitive
import torch
from PIL import Image
from torch.utils.data import Dataset, _Indexed

def _some(x, total):
    return [*primitive.each(x, total)]

class VisionDataset(Dataset):
    def __init__(self, root=None, transforms=None, transform=None, target_transform=None):
        primitive.set_fields(
            self, root=root, transforms=transforms, transform=transform, target_transform=target_transform
        )

class _Labelled(VisionDataset, _Indexed):
    """Colour photographs of any size, each with a class."""

    _classes = primitive.dynamic
    _total = primitive.dynamic

    def __init__(self, root, split=None, transform=None, target_transform=None, *rest, **options):
        super().__init__(root, None, transform, target_transform)

    @property
    def classes(self):
        return _some(primitive.some_text, self._classes)

    @property
    def class_to_idx(self):
        return {primitive.some_text: primitive.dynamic}

    def _image(self):
        return Image.new("RGB", (primitive.dynamic, primitive.dynamic))

    def _target(self):
        return primitive.dynamic

    def __getitem__(self, index):
        image, target = self._image(), self._target()
        if self.transform is not None:
            image = self.transform(image)
        return image, target if self.target_transform is None else self.target_transform(target)

    def __len__(self):
        return self._total

class _InMemory(_Labelled):
    _classes = 10

    def __len__(self):
        return len(self.data)

    def _image(self):
        return Image.fromarray(self.data[primitive.dynamic])

class MNIST(_InMemory):
    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        super().__init__(root, None, transform, target_transform)
        self._hold(train, 60000 if train else 10000)

    def _hold(self, train, total):
        data, targets = torch.empty(total, 28, 28, dtype=torch.uint8), torch.empty(total, dtype=torch.int64)
        primitive.set_fields(self, train=train, data=data, targets=targets)

    @property
    def train_data(self):
        return self.data

    @property
    def train_labels(self):
        return self.targets

    test_data = train_data
    test_labels = train_labels

class FashionMNIST(MNIST): ...
class KMNIST(MNIST): ...

class EMNIST(MNIST):
    _classes = primitive.some_int

    def __init__(self, root, split, train=True, **options):
        super().__init__(root, train, **options)
        self._hold(train, primitive.some_int)

class USPS(_InMemory):
    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        super().__init__(root, None, transform, target_transform)
        total = 7291 if train else 2007
        primitive.set_fields(
            self, data=numpy.empty((total, 16, 16), "uint8"), targets=_some(primitive.dynamic, total)
        )

class CIFAR10(_InMemory):
    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        super().__init__(root, None, transform, target_transform)
        total = 50000 if train else 10000
        data = numpy.empty((total, 32, 32, 3), "uint8")
        primitive.set_fields(self, train=train, data=data, targets=_some(primitive.dynamic, total))

class CIFAR100(CIFAR10):
    _classes = 100

class _ChannelsFirst(_InMemory):
    def _image(self):
        return Image.new("RGB", self.data.shape[2:])

class SVHN(_ChannelsFirst):
    def __init__(self, root, split="train", transform=None, target_transform=None, download=False):
        super().__init__(root, None, transform, target_transform)
        total = {"train": 73257, "test": 26032, "extra": 531131}[split]
        primitive.set_fields(
            self, data=numpy.empty((total, 3, 32, 32), "uint8"), labels=numpy.empty(total, "int64")
        )

class STL10(_ChannelsFirst):
    def __init__(
        self, root, split="train", folds=None, transform=None, target_transform=None, download=False
    ):
        super().__init__(root, None, transform, target_transform)
        totals = {"train": 5000, "test": 8000, "unlabeled": 100000, "train+unlabeled": 105000}
        total = totals[split] if folds is None else primitive.some_int
        self.data = numpy.empty((total, 3, 96, 96), "uint8")

class FakeData(_Labelled):
    def __init__(
        self,
        size=1000,
        image_size=(3, 224, 224),
        num_classes=10,
        transform=None,
        target_transform=None,
        random_offset=0,
    ):
        super().__init__(None, None, transform, target_transform)
        primitive.set_fields(self, _total=size, size=size, image_size=image_size, num_classes=num_classes)

    def _image(self):
        channels, height, width = self.image_size
        return Image.new(("L", "LA", "RGB", "RGBA")[channels - 1], (width, height))

def default_loader(path):
    return Image.open(path).convert("RGB")

pil_loader = default_loader

class DatasetFolder(_Labelled):
    def __init__(
        self, root, loader, extensions=None, transform=None, target_transform=None, *rest, **options
    ):
        super().__init__(root, None, transform, target_transform)
        samples = _some((primitive.some_text, primitive.dynamic), primitive.dynamic)
        targets = _some(primitive.dynamic, primitive.dynamic)
        primitive.set_fields(self, loader=loader, samples=samples, imgs=samples, targets=targets)
        if type(self) is DatasetFolder or type(self) is ImageFolder:
            self._classes = _peek(root, "folders") or primitive.dynamic

    def _image(self):
        return self.loader(primitive.some_text)

class ImageFolder(DatasetFolder):
    def __init__(self, root, transform=None, target_transform=None, loader=default_loader, *rest, **options):
        super().__init__(root, loader, None, transform, target_transform)

class ImageNet(ImageFolder):
    _classes = 1000

    def __init__(self, root, split="train", **options):
        super().__init__(root, **options)

class CelebA(_Labelled):
    def __init__(
        self, root, split="train", target_type="attr", transform=None, target_transform=None, download=False
    ):
        super().__init__(root, None, transform, target_transform)
        self.target_type = target_type

    def _image(self):
        return Image.new("RGB", (178, 218))

    def _target(self):
        shapes = {"attr": (40,), "identity": (), "bbox": (4,), "landmarks": (10,)}
        kinds = [self.target_type] if isinstance(self.target_type, str) else self.target_type
        targets = primitive.items([torch.empty(shapes[kind], dtype=torch.int64) for kind in kinds])
        return targets[0] if len(targets) == 1 else targets

class LSUN(_Labelled): ...
class Food101(_Labelled): ...
class Flowers102(_Labelled): ...
class StanfordCars(_Labelled): ...
class GTSRB(_Labelled): ...
