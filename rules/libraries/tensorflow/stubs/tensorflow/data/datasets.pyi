"""tf.data. A data set knows its usual element, the short batch that may end it, and how many there are."""

from builtins import _Iterator

import primitive
import tensorflow as tf

_INFINITE = -1

def _map_parts(function, structure):
    """As tf.nest does, except that a list is a tensor here, not a structure."""
    sort = primitive.sort(structure)
    if sort == "list" or not tf.nest.is_nested(structure):
        return function(structure)
    if isinstance(structure, dict):
        return {key: _map_parts(function, value) for key, value in structure.items()}
    return tf.nest._like(structure, [_map_parts(function, item) for item in structure])

def _as_part(x):
    return tf.convert_to_tensor(x) if primitive.sort(x) == "list" else tf._as_tensor(x)

def _apply(function, element):
    return function(*element) if primitive.sort(element) == "tuple" else function(element)

def _mapped(function, element):
    result = _apply(function, element)
    return _map_parts(_as_part, (*result,) if primitive.sort(result) == "list" else result)

def _size(n):
    return n if primitive.sort(n) == "int" else int(n)

def _is_infinite(count):
    return primitive.is_known(count) and count == _INFINITE

def _least(a, b):
    if _is_infinite(a) or _is_infinite(b):
        return b if _is_infinite(a) else a
    return primitive.arithmetic("min", a, b)

def _dataset(element, count, short=(), lead=0):
    """`short` holds the short batch, if one may come; at least `lead` other elements come first."""
    dataset = primitive.new_object(Dataset)
    dataset._state = (element, count, short, lead)
    return dataset

def _padded(x, shape):
    if shape is None:
        return x
    sizes = [own if size is None or size == -1 else size for own, size in zip(x.shape, _as_sizes(shape))]
    return tf.zeros(sizes, x.dtype)

def _as_sizes(shape):
    return (shape,) if primitive.sort(shape) == "int" else shape

def _pad_parts(element, shapes):
    if shapes is None:
        return element
    return tf.nest._map_together(_padded, (element, shapes))

def _ragged_if_open(x):
    return x if x.shape.is_fully_defined() is True else tf._ragged(x.shape, x.dtype)

def _from_types(types, shapes):
    if shapes is None:
        return tf.nest._map(tf.placeholder, types)
    return tf.nest._map_together(tf.placeholder, (types, shapes))

def _refined(declared, yielded):
    """What a generator yields tells the sizes that its declared element leaves open."""
    if tf.nest.is_nested(declared):
        return (
            tf.nest._map_together(_refined, (declared, yielded)) if tf.nest.is_nested(yielded) else declared
        )
    if not isinstance(declared, tf.Tensor) or primitive.sort(yielded) in ("opaque", "failed", "object"):
        return declared
    return tf.ensure_shape(tf.zeros_like(yielded, declared.dtype), declared.shape)

class Dataset:
    # ---- Sources

    @staticmethod
    def from_tensors(tensors, name=None):
        return _dataset(_map_parts(_as_part, tensors), 1)

    @staticmethod
    def from_tensor_slices(tensors, name=None):
        whole = _map_parts(_as_part, tensors)
        return _dataset(_map_parts(tf._element, whole), tf._shape_of(tf.nest._first_leaf(whole))[0])

    @staticmethod
    def from_generator(
        generator, output_types=None, output_shapes=None, args=None, output_signature=None, name=None
    ):
        if output_signature is None:
            element = _from_types(output_types, output_shapes)
        else:
            element = tf.nest._map(tf._sample_of, output_signature)
        items = (*generator(*[tf._as_tensor(x).numpy() for x in args or ()]),)
        if primitive.is_known(len(items)) and len(items) == 0:
            return _dataset(element, primitive.dynamic)
        return _dataset(_refined(element, items[primitive.dynamic]), len(items))

    @staticmethod
    def range(*args, output_type=tf.int64, name=None):
        return _dataset(tf.zeros((), output_type), len(tf.range(*args)))

    @staticmethod
    def random(*arguments, **options):
        return _dataset(tf.zeros((), tf.int64), _INFINITE)

    @staticmethod
    def counter(start=0, step=1, dtype=tf.int64, name=None):
        return _dataset(tf.zeros((), dtype), _INFINITE)

    @staticmethod
    def list_files(file_pattern, shuffle=None, seed=None, name=None):
        return _dataset(tf.zeros((), tf.string), primitive.dynamic)

    @staticmethod
    def zip(*args, datasets=None, name=None):
        if datasets is None:
            datasets = args[0] if len(args) == 1 else args
        count, lead, ends_short = _INFINITE, _INFINITE, False
        for source in tf.nest.flatten(datasets):
            count = _least(count, source._state[1])
            if source._state[2]:
                lead, ends_short = _least(lead, source._state[3]), True
        element = tf.nest._map(lambda source: source._state[0], datasets)
        if not ends_short:
            return _dataset(element, count)
        return _dataset(element, count, (tf.nest._map(lambda source: source._last(), datasets),), lead)

    @staticmethod
    def sample_from_datasets(datasets, *rest, **options):
        element, _, short, _ = datasets[primitive.dynamic]._state
        return _dataset(element, primitive.dynamic, short)

    choose_from_datasets = sample_from_datasets

    # ---- Changing the elements

    def _last(self):
        element, _, short, _ = self._state
        return short[0] if short else element

    def _transformed(self, function):
        element, count, short, lead = self._state
        return _dataset(function(element), count, (function(short[0]),) if short else (), lead)

    def map(self, map_func, *rest, **options):
        return self._transformed(lambda element: _mapped(map_func, element))

    def enumerate(self, start=0, name=None):
        return self._transformed(lambda element: (tf.zeros((), tf.int64), element))

    def as_numpy_iterator(self):
        return iter(self._transformed(lambda element: tf.nest._map(tf._fetched, element)))

    def flat_map(self, map_func, *rest, **options):
        element, _, short, _ = _apply(map_func, self._state[0])._state
        return _dataset(element, primitive.dynamic, short)

    interleave = flat_map

    def scan(self, initial_state, scan_func, name=None):
        return self._transformed(lambda element: scan_func(_map_parts(_as_part, initial_state), element)[1])

    def apply(self, transformation_func):
        return transformation_func(self)

    # ---- Batches

    def _batched(self, element, batch_size, drop_remainder):
        size, count = _size(batch_size), self._state[1]

        def batch_of(n):
            return tf.nest._map(lambda x: tf._batch(x, n), element)

        if _is_infinite(count):
            return _dataset(batch_of(size), count)
        full, left = count // size, count % size
        if drop_remainder:
            return _dataset(batch_of(size), full)
        if not primitive.is_known(left):
            return _dataset(batch_of(size), primitive.dynamic, (batch_of(primitive.dynamic),))
        if left == 0:
            return _dataset(batch_of(size), full)
        if full == 0:
            return _dataset(batch_of(left), 1)
        return _dataset(batch_of(size), full + 1, (batch_of(left),), full)

    def batch(self, batch_size, drop_remainder=False, *rest, **options):
        return self._batched(self._state[0], batch_size, drop_remainder)

    def ragged_batch(self, batch_size, drop_remainder=False, row_splits_dtype=None, name=None):
        return self._batched(tf.nest._map(_ragged_if_open, self._state[0]), batch_size, drop_remainder)

    def group_by_window(self, key_func, reduce_func, window_size=None, window_size_func=None, name=None):
        key = _mapped(key_func, self._state[0])
        element, _, short, _ = reduce_func(key, _dataset(self._state[0], primitive.dynamic))._state
        return _dataset(element, primitive.dynamic, short)

    def padded_batch(
        self, batch_size, padded_shapes=None, padding_values=None, drop_remainder=False, name=None
    ):
        return self._batched(_pad_parts(self._state[0], padded_shapes), batch_size, drop_remainder)

    def bucket_by_sequence_length(
        self, element_length_func, bucket_boundaries, bucket_batch_sizes, padded_shapes=None, *rest, **options
    ):
        _apply(element_length_func, self._state[0])
        element = _pad_parts(self._state[0], padded_shapes)
        return _dataset(tf.nest._map(lambda x: tf._batch(x, primitive.dynamic), element), primitive.dynamic)

    def unbatch(self, name=None):
        return _dataset(tf.nest._map(tf._element, self._state[0]), primitive.dynamic)

    def rebatch(self, batch_size, drop_remainder=False, name=None):
        return self.unbatch().batch(batch_size, drop_remainder)

    def window(self, size, shift=None, stride=1, drop_remainder=False, name=None):
        length = _size(size) if drop_remainder else primitive.dynamic
        return _dataset(tf.nest._map(lambda x: _dataset(x, length), self._state[0]), primitive.dynamic)

    # ---- Changing which elements come

    def _same(self, *arguments, **options):
        return self

    cache = prefetch = with_options = snapshot = _same

    def shuffle(self, *arguments, **options):
        element, count, short, _ = self._state
        return _dataset(element, count, short) if short else self

    def _thinned(self, *arguments, **options):
        element, count, short, _ = self._state
        return _dataset(element, count if _is_infinite(count) else primitive.dynamic, short)

    shard = unique = ignore_errors = _thinned

    def filter(self, predicate, name=None):
        _apply(predicate, self._state[0])
        return self._thinned()

    def take_while(self, predicate, name=None):
        _apply(predicate, self._state[0])
        return _dataset(self._state[0], primitive.dynamic, self._state[2])

    def repeat(self, count=None, name=None):
        element, own, short, lead = self._state
        endless = count is None or _is_infinite(count) or _is_infinite(own)
        return _dataset(element, _INFINITE if endless else own * _size(count), short, lead)

    def take(self, count, name=None):
        element, own, short, lead = self._state
        count = _size(count)
        if short and primitive.is_known(count) and 0 <= count <= lead:
            return _dataset(element, count)
        return _dataset(element, _least(own, count), short, lead)

    def skip(self, count, name=None):
        element, own, short, lead = self._state
        count = _size(count)
        if not _is_infinite(own):
            own = primitive.arithmetic("max", 0, own - count)
        return _dataset(element, own, short, max(0, lead - count) if primitive.is_known(count) else 0)

    def concatenate(self, dataset, name=None):
        element, count, short, _ = self._state
        other, more, other_short, _ = dataset._state
        total = _INFINITE if _is_infinite(count) or _is_infinite(more) else count + more
        return _dataset(primitive.either(element, other), total, (*short, *other_short))

    # ---- Reading

    def __iter__(self):
        return Iterator(self._elements())

    def _elements(self):
        element, count, short, _ = self._state
        if not short and primitive.is_known(count) and 0 <= count <= 1:
            return primitive.each(element, count)
        full = count - len(short) if primitive.is_known(count) and count > len(short) else 1
        return primitive.stream(primitive.each(element, full), short)

    def __len__(self):
        return self._state[1]

    def __bool__(self):
        return True

    def cardinality(self):
        count = self._state[1]
        return tf.constant(count, tf.int64)

    @property
    def element_spec(self):
        element, _, short, _ = self._state
        if short:
            element = tf.nest._map_together(primitive.general, (element, short[0]))
        return tf.nest._map(tf._spec_of, element)

    def get_single_element(self, name=None):
        return self._state[0]

    def reduce(self, initial_state, reduce_func, name=None):
        state = _map_parts(_as_part, initial_state)
        for element in self:
            state = _map_parts(_as_part, reduce_func(state, element))
        return state

    def make_one_shot_iterator(self, shared_name=None):
        return _GraphIterator(self)

    make_initializable_iterator = make_one_shot_iterator
    save = primitive.nothing

class Iterator(_Iterator):
    def next(self):
        return self.__next__()

    get_next = next

class _GraphIterator:
    def __init__(self, dataset):
        self._dataset = dataset
        self.initializer = tf.Operation()

    def get_next(self, name=None):
        return tf.nest._map(tf._sample_of, self._dataset.element_spec)

make_one_shot_iterator = make_initializable_iterator = _GraphIterator

class TFRecordDataset(Dataset):
    def __init__(self, filenames, *rest, **options):
        self._state = (tf.zeros((), tf.string), primitive.dynamic, (), 0)

TextLineDataset = FixedLengthRecordDataset = TFRecordDataset
