"""A data set has a sample of each column that the program has made or named. A loaded one has others too."""

import numpy
import primitive
import torch
from transformers import _any_like

def _unseen():
    return primitive.unknown("data", "a column of a data set")

class _Row(dict):
    def __missing__(self, name):
        return _unseen()

class _Batch(dict):
    def __missing__(self, name):
        return [*primitive.each(_unseen(), primitive.dynamic)]

def _samples(columns):
    return {name: _any_like(values[primitive.dynamic]) for name, values in columns.items()}

class Dataset:
    save_to_disk = push_to_hub = primitive.nothing

    def __init__(self, columns, rows=primitive.dynamic, form=None, transform=None):
        primitive.set_fields(self, _columns=columns, num_rows=rows, _form=form, _transform=transform)

    @classmethod
    def from_dict(cls, mapping, *rest, **options):
        columns = {name: _stored(values[primitive.dynamic]) for name, values in mapping.items()}
        return cls(columns, len((*mapping.values(),)[0]))

    @classmethod
    def from_list(cls, mapping, *rest, **options):
        return cls({name: _stored(value) for name, value in mapping[primitive.dynamic].items()}, len(mapping))

    @classmethod
    def from_pandas(cls, df, *rest, **options):
        return cls({}, len(df))

    def _with(self, columns, rows=None):
        return Dataset(columns, self.num_rows if rows is None else rows, self._form, self._transform)

    def __len__(self):
        return self.num_rows

    def _formatted(self, value):
        if self._form is None or primitive.sort(value) in ("text", "opaque", "dict", "object", "none"):
            return value
        if self._form not in ("torch", "pt", "numpy", "np"):
            return primitive.unknown("unmodelled", "this format of a data set")
        tensor = torch.as_tensor(value)
        tensor = tensor.float() if tensor.is_floating_point() else tensor
        return tensor if self._form in ("torch", "pt") else tensor.numpy()

    def _batch(self, size):
        return _Batch(
            {name: self._formatted([*primitive.each(value, size)]) for name, value in self._columns.items()}
        )

    def __getitem__(self, key):
        sort = primitive.sort(key)
        if sort == "text":
            return self._batch(self.num_rows)[key]
        if sort == "slice" or sort == "list":
            batch = self._batch(numpy.empty((self.num_rows,))[key].shape[0])
            return batch if self._transform is None else self._transform(batch)
        if self._transform is not None:
            return _Row(_samples(self._transform(self._batch(primitive.dynamic))))
        return _Row({name: self._formatted(value) for name, value in self._columns.items()})

    def __iter__(self):
        return primitive.each(self[primitive.dynamic], self.num_rows)

    def map(
        self, function, with_indices=False, *, batched=False, remove_columns=None, fn_kwargs=None, **options
    ):
        if options.get("input_columns") is not None or with_indices:
            primitive.expose(function, "unmodelled", "a function that is mapped over some columns")
            return self._with({}, primitive.dynamic)
        given = self._batch(primitive.dynamic) if batched else self[primitive.dynamic]
        made = [function(given, **(fn_kwargs or {})) for _ in primitive.each(None, None)][primitive.dynamic]
        if primitive.sort(made) not in ("dict", "object"):
            return self._with({}, primitive.dynamic)
        kept = self._columns if remove_columns is None else self.remove_columns(remove_columns)._columns
        stored = {name: _stored(value) for name, value in (_samples(made) if batched else made).items()}
        return self._with({**kept, **stored}, primitive.dynamic if batched else None)

    def unique(self, column):
        return [*primitive.each(_Row(self._columns)[column], primitive.dynamic)]

    def filter(self, function=None, *rest, **options):
        return self._with(self._columns, primitive.dynamic)

    shard = skip = filter

    def shuffle(self, *rest, **options):
        return self._with(self._columns)

    sort = flatten_indices = shuffle

    def select(self, indices, *rest, **options):
        return self._with(self._columns, len(indices))

    def take(self, n):
        return self._with(self._columns, n)

    def train_test_split(self, *rest, **options):
        return DatasetDict(self.filter())

    def remove_columns(self, column_names):
        names = (column_names,) if primitive.sort(column_names) == "text" else column_names
        # Names that are not known are taken to be those of the columns that were loaded.
        if primitive.sort(names) == "opaque":
            return self.shuffle()
        return self._with({name: value for name, value in self._columns.items() if name not in names})

    def select_columns(self, column_names):
        names = (column_names,) if primitive.sort(column_names) == "text" else column_names
        return self._with({name: _Row(self._columns)[name] for name in names})

    def rename_column(self, original_column_name, new_column_name):
        others = self.remove_columns(original_column_name)._columns
        return self._with({**others, new_column_name: _Row(self._columns)[original_column_name]})

    def with_format(self, type=None, columns=None, **options):
        is_chosen = columns is not None and not options.get("output_all_columns")
        return Dataset((self.select_columns(columns) if is_chosen else self)._columns, self.num_rows, type)

    def with_transform(self, transform, *rest, **options):
        return Dataset(self._columns, self.num_rows, None, transform)

    def set_format(self, *args, **options):
        primitive.set_fields(self, **vars(self.with_format(*args, **options)))

    def set_transform(self, transform, *rest, **options):
        primitive.set_fields(self, _form=None, _transform=transform)

def _stored(value):
    """Tensors come back as lists."""
    return _any_like(value.tolist() if primitive.sort(value) == "tensor" else value)

def _for_each_split(name):
    def method(self, *args, **options):
        made = DatasetDict(getattr(self._usual, name)(*args, **options))
        made._splits = {split: getattr(own, name)(*args, **options) for split, own in self._splits.items()}
        return made

    return method

class DatasetDict:
    """Splits are alike until the program sets or changes one."""

    save_to_disk = push_to_hub = primitive.nothing

    def __init__(self, splits=None, **named):
        is_one = primitive.sort(splits) == "object" and isinstance(splits, Dataset)
        primitive.set_fields(
            self,
            _usual=splits if is_one else Dataset({}),
            _splits={} if is_one else dict(splits or (), **named),
        )

    def __getitem__(self, split):
        if not primitive.is_known(split):
            return self._usual
        if split not in self._splits:
            self[split] = self._usual.shuffle()
        return self._splits[split]

    def __setitem__(self, split, dataset):
        self._splits = {**self._splits, split: dataset}

    def __contains__(self, split):
        return primitive.some_bool

    def set_format(self, *args, **options):
        [own.set_format(*args, **options) for own in (self._usual, *self._splits.values())]

    def set_transform(self, *args, **options):
        [own.set_transform(*args, **options) for own in (self._usual, *self._splits.values())]

    map = _for_each_split("map")
    filter = _for_each_split("filter")
    shuffle = _for_each_split("shuffle")
    remove_columns = _for_each_split("remove_columns")
    select_columns = _for_each_split("select_columns")
    rename_column = _for_each_split("rename_column")
    with_format = _for_each_split("with_format")
    with_transform = _for_each_split("with_transform")

def load_dataset(path, *rest, split=None, **options):
    if primitive.sort(split) == "list":
        return [Dataset({}) for _ in split]
    return DatasetDict() if split is None else Dataset({})
