import primitive
import torch
from torch.utils.data import BatchSampler, IterableDataset, SequentialSampler, _batch, _batches, _length

class DataLoader:
    def __init__(
        self,
        dataset,
        batch_size=1,
        shuffle=None,
        sampler=None,
        batch_sampler=None,
        num_workers=0,
        collate_fn=None,
        pin_memory=False,
        drop_last=False,
        *rest,
        **options,
    ):
        primitive.set_fields(
            self,
            dataset=dataset,
            batch_size=batch_size if batch_sampler is None else None,
            _shuffle=shuffle,
            _sampler=sampler,
            _batch_sampler=batch_sampler,
            num_workers=num_workers,
            collate_fn=collate_fn,
            pin_memory=pin_memory,
            drop_last=drop_last,
        )

    @property
    def sampler(self):
        return SequentialSampler(self.dataset) if self._sampler is None else self._sampler

    @property
    def batch_sampler(self):
        if self._batch_sampler is None:
            return BatchSampler(
                self.dataset if self._sampler is None else self._sampler, self.batch_size, self.drop_last
            )
        return self._batch_sampler

    def __len__(self):
        if self.batch_size is None and self._batch_sampler is None:
            return len(self.sampler)
        return len(self.batch_sampler)

    def _is_short_list(self):
        """Whether the very batches are known, so that samples which do not fit together can be found."""
        if (
            primitive.sort(self.dataset) not in ("list", "tuple")
            or self._shuffle
            or self._sampler is not None
        ):
            return False
        total, size = len(self.dataset), self.batch_size
        known = size is not None and primitive.is_known(total) and primitive.is_known(size)
        return known and total <= min(16, 4 * size)

    def __iter__(self):
        dataset, chosen = self.dataset, self._batch_sampler
        if self._is_short_list():
            collate, size = self.collate_fn or default_collate, self.batch_size
            return [collate([*dataset[n * size : (n + 1) * size]]) for n in range(len(self))]
        if primitive.sort(dataset) == "object" and isinstance(dataset, IterableDataset):
            samples = (*dataset,)
            # Each worker runs the whole iterator, unless the data set shares it out.
            total = len(samples) if self.num_workers == 0 else primitive.dynamic
        elif self.batch_size is None and self._sampler is not None:
            samples, total = (dataset[(*self._sampler,)[primitive.dynamic]],), _length(self._sampler)
        else:
            samples, total = (
                (dataset[primitive.dynamic],),
                _length(dataset if self._sampler is None else self._sampler),
            )
        collate = self.collate_fn

        def make(size):
            sample = samples[primitive.dynamic]
            return _collate(sample, size) if collate is None else collate([*primitive.each(sample, size)])

        if chosen is None and self.batch_size is None:
            return primitive.stream(((collate or default_convert)(samples[primitive.dynamic]),), ())
        if chosen is None:
            return _batches(make, total, self.batch_size, self.drop_last)
        if type(chosen) is BatchSampler:
            return _batches(make, _length(chosen.sampler), chosen.batch_size, chosen.drop_last)
        return primitive.stream((make(len((*chosen,)[primitive.dynamic])),), ())

def default_collate(batch):
    size = len(batch)
    if not primitive.is_known(size) or size > 16:
        return _collate(batch[primitive.dynamic], size)
    first = batch[0]
    sort = primitive.sort(first)
    if sort == "tensor":
        return torch.stack([torch.as_tensor(sample) for sample in batch])
    if sort == "dict":
        return {key: default_collate([sample[key] for sample in batch]) for key in first}
    if sort == "tuple" or sort == "list":
        return [default_collate(column) for column in zip(*batch)]
    return _collate(first, size)

def _collate(sample, size):
    """The batch of so many samples like this one."""
    sort = primitive.sort(sample)
    if sort == "tensor" or sort == "int" or sort == "bool":
        return _batch(sample, size)
    if sort == "float":
        return torch.empty(size, dtype=torch.float64)
    if sort == "text":
        return [*primitive.each(primitive.some_text, size)]
    return _map_parts(lambda part: _collate(part, size), sample)

def default_convert(data):
    sort = primitive.sort(data)
    if sort == "tensor":
        return torch.as_tensor(data)
    if sort == "dict" or sort == "tuple" or sort == "list":
        return _map_parts(default_convert, data)
    return data

def _map_parts(function, sample):
    if not primitive.is_known(sample):
        return sample
    if isinstance(sample, dict):
        return {key: function(part) for key, part in sample.items()}
    if isinstance(sample, (tuple, list)):
        parts = [function(part) for part in sample]
        return type(sample)(*parts) if hasattr(sample, "_fields") else parts
    return primitive.unknown(
        "unmodelled", "a batch of samples that are neither tensors, numbers nor containers"
    )

class _WorkerInfo:
    id = primitive.dynamic
    num_workers = primitive.dynamic
    seed = primitive.dynamic

def get_worker_info():
    return primitive.either(None, _WorkerInfo())
