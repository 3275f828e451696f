import primitive

class Sampler:
    __init__ = primitive.nothing

class _Counted(Sampler):
    def __iter__(self):
        return primitive.each(primitive.dynamic, self.num_samples)

    def __len__(self):
        return self.num_samples

class RandomSampler(_Counted):
    def __init__(self, data_source, replacement=False, num_samples=None, generator=None):
        self.data_source = data_source
        self.num_samples = len(data_source) if num_samples is None else num_samples

class SequentialSampler(RandomSampler): ...

class SubsetRandomSampler(_Counted):
    def __init__(self, indices, generator=None):
        primitive.set_fields(self, indices=indices, num_samples=len(indices))

class WeightedRandomSampler(_Counted):
    def __init__(self, weights, num_samples, replacement=True, generator=None):
        self.num_samples = num_samples

class DistributedSampler(_Counted):
    set_epoch = primitive.nothing

    def __init__(self, dataset, num_replicas=None, rank=None, shuffle=True, seed=0, drop_last=False):
        replicas = primitive.dynamic if num_replicas is None else num_replicas
        total = len(dataset) if drop_last else len(dataset) + replicas - 1
        primitive.set_fields(self, dataset=dataset, num_replicas=replicas, num_samples=total // replicas)

class BatchSampler(Sampler):
    def __init__(self, sampler, batch_size, drop_last):
        primitive.set_fields(self, sampler=sampler, batch_size=batch_size, drop_last=drop_last)

    def __iter__(self):
        return _batches(self._indices, _length(self.sampler), self.batch_size, self.drop_last)

    def _indices(self, size):
        return [*primitive.each(primitive.dynamic, size)]

    def __len__(self):
        total = len(self.sampler)
        return (total if self.drop_last else total + self.batch_size - 1) // self.batch_size

def _length(source):
    return primitive.dynamic if primitive.special(source, "__len__") is None else len(source)

def _batches(make, total, size, drop_last):
    """What `make` gives for the full batches of total samples, and last for a short one."""
    drop_last = drop_last or (primitive.is_known(size) and size == 1)
    if not primitive.is_known(total) or not primitive.is_known(size):
        return primitive.stream(
            primitive.each(make(size), None), () if drop_last else (make(primitive.dynamic),)
        )
    short = () if drop_last or total % size == 0 else (make(total % size),)
    if total < size:
        return short
    if total < 2 * size:
        return make(size), *short
    return primitive.stream(primitive.each(make(size), total // size), short)
