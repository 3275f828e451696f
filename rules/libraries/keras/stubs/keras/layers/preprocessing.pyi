import keras
import primitive
from keras import _is_none
from keras.layers import Layer

class _Preprocessing(Layer):
    """Gives floats of the shape that it takes."""

    def __init__(self, *settings, **options):
        Layer.__init__(self, **options)

    def call(self, inputs, training=None):
        return keras._structure(keras._like, inputs, self.compute_dtype)

    adapt = primitive.nothing

class Rescaling(_Preprocessing): ...

class Normalization(_Preprocessing):
    @property
    def mean(self):
        return keras._filled(primitive.each(primitive.some_int, primitive.some_int))

    variance = mean

RandomFlip = RandomRotation = RandomZoom = RandomTranslation = RandomContrast = RandomBrightness = (
    _Preprocessing
)
RandomShear = RandomSharpness = RandomSaturation = RandomHue = RandomGrayscale = RandomColorJitter = (
    _Preprocessing
)
RandomErasing = RandomInvert = RandomGaussianBlur = RandomPerspective = RandomPosterization = _Preprocessing
RandAugment = AugMix = AutoContrast = Equalization = Solarization = _Preprocessing

class _Resizing(_Preprocessing):
    def __init__(self, height, width, *settings, data_format=None, **options):
        Layer.__init__(self, **options)
        self.height, self.width = height, width
        self.data_format = keras.backend._layout(data_format)

    def call(self, inputs, training=None):
        resize = keras._resize_planes if self.data_format == "channels_first" else keras._resize
        return resize(inputs, self.height, self.width, self.compute_dtype)

class CenterCrop(_Resizing): ...
class RandomCrop(_Resizing): ...

class Resizing(_Resizing):
    def call(self, inputs, training=None):
        resized = _Resizing.call(self, inputs)
        return keras._by_version(resized, keras._like(resized, keras._like(inputs).dtype))

class RandomHeight(_Preprocessing):
    def call(self, inputs, training=None):
        return keras._resize(inputs, primitive.dynamic, keras._shape(inputs, -2), self.compute_dtype)

class RandomWidth(_Preprocessing):
    def call(self, inputs, training=None):
        return keras._resize(inputs, keras._shape(inputs, -3), primitive.dynamic, self.compute_dtype)

class _Encoding(_Preprocessing):
    """Gives indices, or vectors with one place for each of `_depth` indices."""

    autocast = False

    def _configure(self, depth, output_mode, options):
        Layer.__init__(self, **options)
        self._depth, self.output_mode = depth, output_mode

    def call(self, inputs, count_weights=None, training=None):
        if self.output_mode == "int":
            return keras._like(inputs, self._index_dtype())
        dtype = self._vector_dtype()
        last = keras._shape(inputs, -1) if keras._rank(inputs) != 0 else 0
        if self.output_mode != "one_hot" or (last == 1 and keras._rank(inputs) > 1):
            return keras._with_last(inputs, (self._depth,), dtype)
        return keras._with_more(inputs, (self._depth,), dtype)

    def _index_dtype(self):
        return "int64"

    def _vector_dtype(self):
        """Keras 2 encodes in floats, and Keras 3 in integers."""
        return "float32" if self.output_mode == "tf_idf" else keras._by_version("float32", "int64")

class CategoryEncoding(_Encoding):
    def __init__(self, num_tokens=None, output_mode="multi_hot", sparse=False, **options):
        self._configure(num_tokens, output_mode, options)

    def _vector_dtype(self):
        return self.compute_dtype

class Hashing(_Encoding):
    def __init__(self, num_bins, mask_value=None, salt=None, output_mode="int", sparse=False, **options):
        self._configure(num_bins, output_mode, options)

    def _vector_dtype(self):
        return "float32"

class Discretization(_Encoding):
    def __init__(self, bin_boundaries=None, num_bins=None, epsilon=0.01, output_mode="int", **options):
        self._configure(num_bins if bin_boundaries is None else len(bin_boundaries) + 1, output_mode, options)

    def _index_dtype(self):
        return keras._by_version("int64", "int32")

    def _vector_dtype(self):
        return "float32"

class _Lookup(_Encoding):
    def __init__(
        self, max_tokens=None, *rest, output_mode="int", invert=False, pad_to_max_tokens=False, **options
    ):
        self._configure(max_tokens if pad_to_max_tokens else primitive.some_int, output_mode, options)
        self.invert = invert
        vocabulary = options.get("vocabulary")
        # A vocabulary may or may not list the special tokens itself; the usual one does not.
        if primitive.sort(vocabulary) in ("list", "tuple") and not pad_to_max_tokens and not invert:
            masks = options.get("mask_token") is not None and output_mode == "int"
            if primitive.is_known(vocabulary[0]) and vocabulary[0] not in ("[UNK]", "", -1) and not masks:
                self._depth = len(vocabulary) + options.get("num_oov_indices", 1)

    def _index_dtype(self):
        return self._token_dtype if self.invert else "int64"

    def vocabulary_size(self):
        return self._depth

    vocab_size = vocabulary_size

    def get_vocabulary(self, include_special_tokens=True):
        return [*primitive.each(self._token, self._depth if include_special_tokens else primitive.some_int)]

    set_vocabulary = primitive.nothing

class StringLookup(_Lookup):
    _token_dtype = "string"
    _token = primitive.some_text

class IntegerLookup(_Lookup):
    _token_dtype = "int64"
    _token = primitive.dynamic

class TextVectorization(StringLookup):
    _holds_layers = True

    def __init__(
        self,
        max_tokens=None,
        standardize=None,
        split="whitespace",
        ngrams=None,
        output_mode="int",
        output_sequence_length=None,
        pad_to_max_tokens=False,
        **options,
    ):
        self._configure(max_tokens if pad_to_max_tokens else primitive.some_int, output_mode, options)
        self._standardize, self._split = standardize, split
        self._length = primitive.dynamic if _is_none(output_sequence_length) else output_sequence_length

    def call(self, inputs, training=None):
        texts = keras._like(inputs, "string")
        if primitive.sort(self._standardize) in ("function", "method"):
            self._standardize(texts)
        if self._split is None:
            return keras._like(texts, "int64")
        size, dtype = (
            (self._length, "int64") if self.output_mode == "int" else (self._depth, self._vector_dtype())
        )
        rank = keras._rank(texts)
        widen = keras._with_last if primitive.is_known(rank) and rank > 1 else keras._with_more
        return widen(texts, (size,), dtype)

class Pipeline(_Preprocessing):
    _holds_layers = True

    def __init__(self, layers, name=None):
        self.layers = layers

    def call(self, inputs, training=None):
        for layer in self.layers:
            inputs = layer(inputs)
        return inputs
