"""Pretrained image models, by their output shapes. Of their inner layers, only VGG's blocks are known."""

import keras
import numpy
import primitive
from keras import _is_none

class _Pretrained(keras.models.Model):
    built = True

    def __init__(
        self,
        include_top=True,
        weights="imagenet",
        input_tensor=None,
        input_shape=None,
        pooling=None,
        classes=1000,
        *rest,
        **options,
    ):
        if _is_none(input_tensor):
            side = self._side if include_top else None
            input_tensor = keras._filled((None, *(input_shape or (side, side, 3))))
        keras._Graph.resume()
        self._classes, self._pools = classes if include_top else None, pooling in ("avg", "max")
        self._graph_ends = keras._Node(self, input_tensor, self._forward(input_tensor))
        self.inputs, self.outputs = [input_tensor], [self._graph_ends.outputs]

    def call(self, inputs, training=None, mask=None):
        return self._forward(keras._model_input(keras._first(inputs), self.inputs[0]))

    def _forward(self, images):
        features = self._features(images, self._steps, self._channels)
        if self._classes is None and not self._pools:
            return features
        pooled = keras._mean(features, (1, 2))
        return pooled if self._classes is None else keras._with_last(pooled, (self._classes,))

    def _features(self, images, steps, channels):
        images = keras._layer_input(images, 4, 4)
        for window, stride, padding in steps:
            images = keras._pool2(images, window, stride, padding, None)
        return keras._with_last(images, (channels,), "float32")

    def _all_weights(self):
        weight = keras._new_weight(primitive.each(primitive.some_int, primitive.some_int), "float32")
        return primitive.each(weight, primitive.some_int)

    def _collect_weights(self, trainable):
        return () if trainable and not self.trainable else self._all_weights()

    @property
    def layers(self):
        return [*primitive.each(self.get_layer(index=0), primitive.some_int)]

    def get_layer(self, name=None, index=None):
        # The layers that give no feature map have these words in their names.
        flat = ("pool", "fc", "flatten", "pred", "logits", "drop", "squeeze", "head", "softmax")
        if (
            primitive.sort(name) == "text"
            and primitive.is_known(name)
            and not any(word in name for word in flat)
        ):
            return _Inner(keras._filled((None, *primitive.each(primitive.some_int, 3))))
        return _Inner(keras._filled(primitive.each(primitive.some_int, primitive.some_int)))

class _Inner(keras.layers.Layer):
    built = True

    def __init__(self, output):
        self._inbound_node = keras._Node(
            self, keras._filled(primitive.each(primitive.some_int, primitive.some_int)), output
        )

    def call(self, inputs, training=None):
        return self.input

# Each step is a window, a stride and a padding; together they shrink an image as the real layers do.
class VGG16(_Pretrained):
    _side, _channels, _steps = 224, 512, ((32, 32, "valid"),)

    def get_layer(self, name=None, index=None):
        if name is None or not primitive.is_known(name) or not name.startswith("block"):
            return _Pretrained.get_layer(self)
        block = int(name[5])
        shrink = 2**block if name.endswith("pool") else 2 ** (block - 1)
        return _Inner(self._features(self.input, ((shrink, shrink, "valid"),), min(32 * 2**block, 512)))

VGG19 = VGG16

class ResNet50(_Pretrained):
    _side, _channels, _steps = 224, 2048, ((1, 32, "same"),)

ResNet101 = ResNet152 = ResNet50V2 = ResNet101V2 = ResNet152V2 = ResNet50

class Xception(_Pretrained):
    _side, _channels, _steps = 299, 2048, ((7, 2, "valid"), (1, 16, "same"))

class InceptionV3(_Pretrained):
    _side, _channels, _steps = 299, 2048, ((75, 32, "valid"),)

class InceptionResNetV2(InceptionV3):
    _channels = 1536

class DenseNet121(_Pretrained):
    _side, _channels, _steps = 224, 1024, ((1, 4, "same"), (8, 8, "valid"))

class DenseNet169(DenseNet121):
    _channels = 1664

class DenseNet201(DenseNet121):
    _channels = 1920

class MobileNet(_Pretrained):
    _side, _channels, _steps = 224, 1024, ((1, 2, "same"), (16, 16, "valid"))
    # The parameters after alpha, whose order differs between the versions of MobileNet.
    _later = ("depth_multiplier", "dropout", "include_top", "weights", "input_tensor", "pooling", "classes")

    def __init__(self, input_shape=None, alpha=1.0, *rest, **options):
        self._channels = self._widened(alpha)
        _Pretrained.__init__(self, input_shape=input_shape, **dict(zip(self._later, rest)), **options)

    def _widened(self, alpha):
        return int(1024 * alpha)

class MobileNetV2(MobileNet):
    _steps = ((1, 32, "same"),)
    _later = ("include_top", "weights", "input_tensor", "pooling", "classes")

    def _widened(self, alpha):
        return 1280 if alpha <= 1 else primitive.some_int

class MobileNetV3Small(MobileNetV2):
    _side = None
    _later = ("minimalistic", "include_top", "weights", "input_tensor", "classes", "pooling")

    def _widened(self, alpha):
        return 576 if alpha == 1 else primitive.some_int

class MobileNetV3Large(MobileNetV3Small):
    def _widened(self, alpha):
        return 960 if alpha == 1 else primitive.some_int

class ConvNeXtTiny(_Pretrained):
    _side, _channels, _steps = 224, 768, ((32, 32, "valid"),)

ConvNeXtSmall = ConvNeXtTiny

class ConvNeXtBase(ConvNeXtTiny):
    _channels = 1024

class EfficientNetB0(ResNet50):
    _side, _channels = 224, 1280

class EfficientNetB1(ResNet50):
    _side, _channels = 240, 1280

class EfficientNetB2(ResNet50):
    _side, _channels = 260, 1408

class EfficientNetB3(ResNet50):
    _side, _channels = 300, 1536

class EfficientNetB4(ResNet50):
    _side, _channels = 380, 1792

class EfficientNetB5(ResNet50):
    _side, _channels = 456, 2048

class EfficientNetB6(ResNet50):
    _side, _channels = 528, 2304

class EfficientNetB7(ResNet50):
    _side, _channels = 600, 2560

class EfficientNetV2S(ResNet50):
    _side, _channels = 384, 1280

class EfficientNetV2M(ResNet50):
    _side, _channels = 480, 1280

EfficientNetV2B0 = EfficientNetB0
EfficientNetV2B1 = EfficientNetB1
EfficientNetV2B2 = EfficientNetB2
EfficientNetV2B3 = EfficientNetB3
EfficientNetV2L = EfficientNetV2M

def preprocess_input(x, data_format=None, mode=None):
    """Most families scale to floats; EfficientNet and ConvNeXt, which share this name, leave x as it is."""
    if primitive.sort(x) != "tensor":
        return keras._like(x, "float32")
    return x if keras._dtype_name(x) in ("float32", "float64") else primitive.either(x, _as_floats(x))

def _as_floats(x):
    return x.astype("float32") if isinstance(x, numpy.ndarray) else keras._like(x, "float32")

def decode_predictions(preds, top=5):
    best = [*primitive.each((primitive.some_text, primitive.some_text, primitive.some_float), top)]
    return [*primitive.each(best, len(preds))]
