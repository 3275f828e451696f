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

def non_max_suppression_with_scores(boxes, scores, *rest, **options):
    kept = tf.image.non_max_suppression(boxes, scores)
    return kept, tf.gather(scores, kept)

class _Detections(tuple):
    nmsed_boxes = property(lambda self: self[0])
    nmsed_scores = property(lambda self: self[1])
    nmsed_classes = property(lambda self: self[2])
    valid_detections = property(lambda self: self[3])

def combined_non_max_suppression(boxes, scores, max_output_size_per_class, max_total_size, *rest, **options):
    batch = tf._shape_of(boxes)[0]
    kept = tf.zeros((batch, None if options.get("pad_per_class") else max_total_size))
    parts = (tf.zeros((*kept.shape, 4)), kept, kept, tf.zeros((batch,), tf.int32))
    return primitive.wrap("tensorflow.image._Detections", parts)

def sample_distorted_bounding_box(image_size, bounding_boxes, *rest, **options):
    sizes = tf.zeros((3,), tf._dtype_of(image_size))
    return sizes, sizes, tf.zeros((1, 1, 4))

stateless_sample_distorted_bounding_box = sample_distorted_bounding_box

def extract_glimpse(input, size, offsets, *rest, **options):
    return resize(input, size)
