import keras
import numpy
import primitive
from keras import _is_none

def to_categorical(x, num_classes=None, dtype=None):
    x = numpy.asarray(x)
    classes = (primitive.some_int if _is_none(num_classes) else num_classes,)
    rank = keras._rank(x)
    has_spare_axis = primitive.is_known(rank) and rank > 1 and x.shape[-1] == 1
    widen = keras._with_last if has_spare_axis else keras._with_more
    return widen(x, classes, dtype or keras._by_version("float32", "float64")).numpy()

def normalize(x, axis=-1, order=2):
    return numpy.asarray(x) / 1.0

def pad_sequences(sequences, maxlen=None, dtype="int32", *settings, **options):
    if primitive.sort(sequences) in ("list", "tuple") and _is_none(maxlen):
        lengths = [len(sequence) for sequence in sequences]
        maxlen = max(lengths) if primitive.is_known(len(lengths)) else None
    count = len(sequences)
    features = _step_shape(sequences) if primitive.is_known(sequences) else ()
    return numpy.zeros((count, primitive.some_int if _is_none(maxlen) else maxlen, *features), dtype)

def _step_shape(sequences):
    if primitive.sort(sequences) == "tensor":
        return keras._shape(sequences)[2:]
    first = sequences[0]
    if primitive.sort(first) == "tensor":
        return keras._shape(first)[1:]
    if primitive.sort(first) in ("list", "tuple") and len(first) > 0 and primitive.is_known(first[0]):
        return keras._shape(first[0])
    return ()

def unpack_x_y_sample_weight(data):
    if primitive.sort(data) != "tuple" and primitive.sort(data) != "list":
        return data, None, None
    return (*data, None, None)[:3]

def pack_x_y_sample_weight(x, y=None, sample_weight=None):
    return keras.models._packed(x, y, sample_weight)

class PyDataset:
    def __init__(self, *settings, **options): ...
    def __iter__(self):
        return primitive.stream((self[primitive.dynamic],), ())

    on_epoch_begin = on_epoch_end = primitive.nothing

Sequence = PyDataset

class Tokenizer:
    def __init__(self, num_words=None, *settings, **options):
        self.num_words = num_words
        self.word_index = self.word_counts = {primitive.some_text: primitive.dynamic}
        self.index_word = {primitive.dynamic: primitive.some_text}

    def texts_to_sequences(self, texts):
        return [*primitive.each([*primitive.each(primitive.dynamic, primitive.dynamic)], len(texts))]

    def sequences_to_texts(self, sequences):
        return [*primitive.each(primitive.some_text, len(sequences))]

    def texts_to_matrix(self, texts, mode="binary"):
        return numpy.zeros((len(texts), self.num_words or primitive.some_int))

    sequences_to_matrix = texts_to_matrix
    fit_on_texts = fit_on_sequences = primitive.nothing

def get_file(*args, **options):
    return primitive.some_text

def register_keras_serializable(*args, **options):
    return lambda defined: defined

def serialize_keras_object(instance):
    return {primitive.some_text: primitive.some_text}

def get_custom_objects():
    return {}

class CustomObjectScope:
    def __init__(self, *objects): ...
    def __enter__(self): ...
    def __exit__(self, *exception): ...

custom_object_scope = CustomObjectScope

class Progbar:
    def __init__(self, *settings, **options): ...

    update = add = primitive.nothing

plot_model = set_random_seed = clear_session = save_img = disable_interactive_logging = primitive.nothing
