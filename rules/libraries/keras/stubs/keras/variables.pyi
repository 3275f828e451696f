import keras
import primitive
from keras import _is_none

def Variable(initializer, shape=None, dtype=None, *rest, **options):
    if _is_none(shape):
        shape = keras._shape(initializer)
    if dtype is None and primitive.sort(initializer) not in ("text", "object", "function"):
        dtype = keras._like(initializer).dtype
    return keras._new_weight(shape, dtype)
