"""Images and the loaders that read folders. How many files there are is never known."""

import keras
import numpy
import primitive
import tensorflow
from keras import _is_none

def _channels(color_mode):
    return 1 if color_mode == "grayscale" else 4 if color_mode == "rgba" else 3

def _sizes(size, channels, data_format):
    is_first = keras.backend._layout(data_format) == "channels_first"
    return (channels, size[0], size[1]) if is_first else (size[0], size[1], channels)

class _Image:
    def __init__(self, height, width, channels):
        self.height, self.width, self.size = height, width, (width, height)
        self._channels = channels

    def resize(self, size, *rest, **options):
        return _Image(size[1], size[0], self._channels)

    save = show = primitive.nothing

def load_img(path, *rest, grayscale=False, color_mode="rgb", target_size=None, **options):
    height, width = (primitive.dynamic, primitive.dynamic) if _is_none(target_size) else target_size[:2]
    return _Image(height, width, 1 if grayscale else _channels(color_mode))

def img_to_array(img, data_format=None, dtype=None):
    if primitive.sort(img) == "tensor":
        array = numpy.asarray(img, dtype or "float32")
        array = array[..., None] if array.ndim == 2 else array
        is_first = keras.backend._layout(data_format) == "channels_first"
        return array.transpose(2, 0, 1) if is_first else array
    if primitive.sort(img) == "object" and isinstance(img, _Image):
        return numpy.zeros(_sizes((img.height, img.width), img._channels, data_format), dtype or "float32")
    return numpy.zeros(primitive.each(primitive.some_int, 3), dtype or "float32")

def array_to_img(x, *rest, **options):
    return _Image(*primitive.each(primitive.some_int, 3))

class _Batches:
    """An endless iterator over batches."""

    def __init__(self, full, short):
        self._full, self._short = full, short
        self.n = self.samples = self.num_classes = self.batch_size = primitive.some_int
        self.class_indices = {primitive.some_text: primitive.dynamic}
        self.filenames = [*primitive.each(primitive.some_text, primitive.some_int)]
        self.classes = self.labels = numpy.zeros(primitive.some_int, "int32")

    def __iter__(self):
        return primitive.stream((self._full,), self._short)

    def __getitem__(self, index):
        return primitive.either(self._full, self._short[0]) if self._short else self._full

    def __next__(self):
        return self[0]

    next = __next__

    def __len__(self):
        return primitive.some_int

    reset = primitive.nothing

class ImageDataGenerator:
    data_format = None

    def __init__(self, *settings, data_format=None, **options):
        self.data_format = keras.backend._layout(data_format)

    def flow(self, x, y=None, batch_size=32, *rest, sample_weight=None, subset=None, **options):
        def rows(size, array):
            return numpy.zeros((size, *numpy.shape(array)[1:]), numpy.asarray(array).dtype)

        def batch(size):
            images = numpy.zeros((size, *x.shape[1:]), "float32")
            if _is_none(y):
                return images
            if _is_none(sample_weight):
                return images, rows(size, y)
            return images, rows(size, y), rows(size, sample_weight)

        total = len(x)
        if subset is not None or not primitive.is_known(total):
            return _Batches(batch(primitive.dynamic), ())
        short = total % batch_size if total > batch_size else 0
        return _Batches(batch(min(total, batch_size)), (batch(short),) if short else ())

    def flow_from_directory(
        self,
        directory,
        target_size=(256, 256),
        color_mode="rgb",
        classes=None,
        class_mode="categorical",
        *rest,
        **options,
    ):
        sizes = _sizes(target_size, _channels(color_mode), self.data_format)
        images = numpy.zeros((primitive.dynamic, *sizes), "float32")
        if class_mode is None:
            return _Batches(images, ())
        if class_mode == "input":
            labels = images
        elif class_mode == "categorical":
            labels = numpy.zeros(
                (primitive.dynamic, len(classes) if classes else primitive.some_int), "float32"
            )
        elif class_mode == "binary" or class_mode == "sparse":
            labels = numpy.zeros(primitive.dynamic, "float32")
        else:
            labels = primitive.unknown("data", "the labels in a data frame")
        return _Batches((images, labels), ())

    def flow_from_dataframe(self, dataframe, directory=None, *rest, **options):
        return self.flow_from_directory(directory, **options)

    fit = primitive.nothing

def _from_directory(sample, labels, label_mode, class_names, batch_size, subset):
    count = primitive.some_int
    classes = len(class_names) if class_names else count
    data = tensorflow.zeros((count, *sample.shape), sample.dtype)
    if labels is not None and label_mode is not None:
        sizes = () if label_mode == "int" else (1,) if label_mode == "binary" else (classes,)
        data = data, tensorflow.zeros((count, *sizes), "int32" if label_mode == "int" else "float32")
    dataset = tensorflow.data.Dataset.from_tensor_slices(data)
    if not _is_none(batch_size):
        dataset = dataset.batch(batch_size)
    dataset.class_names = [*primitive.each(primitive.some_text, classes)]
    return [dataset, dataset] if subset == "both" else dataset

def image_dataset_from_directory(
    directory,
    labels="inferred",
    label_mode="int",
    class_names=None,
    color_mode="rgb",
    batch_size=32,
    image_size=(256, 256),
    *rest,
    subset=None,
    data_format=None,
    **options,
):
    # Only Keras 3 heeds the layout here.
    layout = keras._by_version("channels_last", keras.backend._layout(data_format))
    sample = tensorflow.zeros(_sizes(image_size, _channels(color_mode), layout))
    return _from_directory(sample, labels, label_mode, class_names, batch_size, subset)

def text_dataset_from_directory(
    directory,
    labels="inferred",
    label_mode="int",
    class_names=None,
    batch_size=32,
    *rest,
    subset=None,
    **options,
):
    return _from_directory(
        tensorflow.zeros((), "string"), labels, label_mode, class_names, batch_size, subset
    )

def timeseries_dataset_from_array(
    data, targets, sequence_length, sequence_stride=1, sampling_rate=1, batch_size=128, *rest, **options
):
    count, data = primitive.some_int, numpy.asarray(data)
    windows = numpy.zeros((count, sequence_length, *data.shape[1:]), data.dtype)
    if not _is_none(targets):
        targets = numpy.asarray(targets)
        windows = windows, numpy.zeros((count, *targets.shape[1:]), targets.dtype)
    dataset = tensorflow.data.Dataset.from_tensor_slices(windows)
    return dataset if _is_none(batch_size) else dataset.batch(batch_size)
