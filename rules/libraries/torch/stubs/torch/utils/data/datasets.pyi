import primitive

class Dataset:
    def __add__(self, other):
        return ConcatDataset([self, other])

class IterableDataset(Dataset):
    def __add__(self, other):
        return ChainDataset([self, other])

class _Indexed(Dataset):
    """A data set that PyTorch provides. A loop over it need not visit each sample."""

    def __iter__(self):
        return primitive.each(self[primitive.dynamic], len(self))

class TensorDataset(_Indexed):
    def __init__(self, *tensors):
        self.tensors = tensors
        for tensor in tensors[1:]:
            rows, others = tensors[0].shape[0], tensor.shape[0]
            if primitive.is_known(rows) and primitive.is_known(others) and rows != others:
                primitive.fail(
                    "concatenation",
                    f"one tensor of the data set has {rows} samples, but another has {others}",
                )

    def __getitem__(self, index):
        return primitive.items([tensor[index] for tensor in self.tensors])

    def __len__(self):
        return self.tensors[0].shape[0]

class StackDataset(_Indexed):
    def __init__(self, *args, **kwargs):
        self.datasets = args or kwargs

    def __getitem__(self, index):
        if isinstance(self.datasets, dict):
            return {name: dataset[index] for name, dataset in self.datasets.items()}
        return primitive.items([dataset[index] for dataset in self.datasets])

    def __len__(self):
        return len((*self.datasets.values(),)[0] if isinstance(self.datasets, dict) else self.datasets[0])

class Subset(_Indexed):
    def __init__(self, dataset, indices):
        primitive.set_fields(self, dataset=dataset, indices=indices)

    def __getitem__(self, index):
        if primitive.sort(index) == "slice" or primitive.sort(index) == "list":
            total = len(index) if primitive.sort(index) == "list" else len(self.indices[index])
            return self.dataset[[*primitive.each(primitive.dynamic, total)]]
        return self.dataset[primitive.dynamic]

    def __len__(self):
        return len(self.indices)

class ConcatDataset(_Indexed):
    def __init__(self, datasets):
        self.datasets = [*datasets]

    def __getitem__(self, index):
        return self.datasets[primitive.dynamic][primitive.dynamic]

    def __len__(self):
        return sum([len(dataset) for dataset in self.datasets])

class ChainDataset(IterableDataset):
    def __init__(self, datasets):
        self.datasets = [*datasets]

    def __iter__(self):
        return primitive.stream((*self.datasets[primitive.dynamic],), ())

def random_split(dataset, lengths, generator=None):
    if primitive.sort(lengths[0]) == "float":
        total = len(dataset)
        whole = [int(total * share) for share in lengths]
        spare = total - sum(whole)
        # What rounding down leaves over goes to the first parts, one sample each.
        lengths = [size + min(1, max(0, spare - index)) for index, size in enumerate(whole)]
    return [Subset(dataset, [*primitive.each(primitive.dynamic, length)]) for length in lengths]
