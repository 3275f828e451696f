"""The functions of tf.image that work out a new height and width."""

import primitive
import tensorflow as tf

def _resized_dtype(images, method):
    return tf._dtype_of(images) if method == "nearest" else tf.float32

def resize(
    images, size, method="bilinear", preserve_aspect_ratio=False, antialias=False, name=None, **options
):
    height, width = (primitive.dynamic, primitive.dynamic) if preserve_aspect_ratio else (size[0], size[1])
    return tf.image._resized(images, height, width, _resized_dtype(images, method))

def resize_images(images, size, method="bilinear", *rest, **options):
    return resize(images, size, "nearest" if method == 1 else method)

def resize_bilinear(images, size, *rest, **options):
    return resize(images, size)

resize_bicubic = resize_area = resize_bilinear

def resize_nearest_neighbor(images, size, *rest, **options):
    return resize(images, size, "nearest")

def resize_with_pad(image, target_height, target_width, method="bilinear", antialias=False):
    return resize(image, (target_height, target_width), method)

def crop_and_resize(image, boxes, box_indices=None, crop_size=None, *rest, **options):
    return tf.image._crops(image, boxes, crop_size[0], crop_size[1])

def _central(size, fraction):
    return size - 2 * int((size - size * fraction) / 2) if primitive.is_known(size) else size

def central_crop(image, central_fraction):
    height, width = tf._shape_of(image)[-3:-1]
    return tf.image.resize_with_crop_or_pad(
        image, _central(height, central_fraction), _central(width, central_fraction)
    )

def rot90(image, k=1, name=None):
    return tf.image.transpose(image) if int(k) % 2 == 1 else tf.image.flip_up_down(image)

def extract_patches(images, sizes, strides, rates, padding, name=None):
    places = tf.image._windows(images, sizes, strides, rates, padding)
    return tf.tile(places, (1, 1, 1, sizes[1] * sizes[2]))
