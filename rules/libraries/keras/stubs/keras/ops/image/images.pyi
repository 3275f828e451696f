import keras
from keras import _each_axis

def resize(images, size, *settings, data_format=None, **options):
    resized = (
        keras._resize_planes if keras.backend._layout(data_format) == "channels_first" else keras._resize
    )
    return resized(images, size[0], size[1], None)

def extract_patches(images, size, strides=None, dilation_rate=1, padding="valid", data_format=None):
    height, width = _each_axis(size, 2)
    layout = keras.backend._layout(data_format)
    channels = keras._shape(images, -3 if layout == "channels_first" else -1)
    kernel = keras._filled((height, width, channels, height * width * channels))
    single = keras._rank(images) == 3
    batch = keras.ops.expand_dims(images, 0) if single is True else images
    patches = keras._conv2(batch, kernel, strides or size, padding, dilation_rate, layout, images.dtype)
    return patches[0] if single is True else patches
