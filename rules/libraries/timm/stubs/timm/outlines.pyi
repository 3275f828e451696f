"""`create_model` gives an outline: the width of a model's features, and the head that programs replace."""

from builtins import _name_for

import primitive
from torch import nn

__version__ = primitive.some_text

def _width_by_ending(name, start, widths):
    return widths.get(name.removeprefix(start).partition("_")[0]) if name.startswith(start) else None

def _facts(name):
    """The width of the features, the path of the classifier, and how the features are laid out; or None."""
    if primitive.text_matches(name, "resnet(18|34)d?"):
        return 512, "fc", "maps"
    if primitive.text_matches(name, "(wide_|se|eca)?resne[xs]?t(26|50|101|152|200)d?(_2|_32x[48]d)?"):
        return 2048, "fc", "maps"
    plain = name.removeprefix("tf_")
    scaled = {"b0": 1280, "b1": 1280, "b2": 1408, "b3": 1536, "b4": 1792, "b5": 2048, "b6": 2304, "b7": 2560}
    sized = {"tiny": 768, "small": 768, "base": 1024, "large": 1536}
    tokens = {"tiny": 192, "small": 384, "base": 768, "large": 1024}
    if primitive.text_matches(plain, "efficientnet_b[0-7](_ns|_ap)?"):
        return _width_by_ending(plain, "efficientnet_", scaled), "classifier", "maps"
    if primitive.text_matches(plain, "efficientnetv2_(s|m|l|b0)|mobilenetv2_100"):
        return 1280, "classifier", "maps"
    if primitive.text_matches(name, "densenet(121|161|169|201)"):
        return (
            _width_by_ending(name, "densenet", {"121": 1024, "161": 2208, "169": 1664, "201": 1920}),
            "classifier",
            "maps",
        )
    if primitive.text_matches(plain, "mobilenetv3_(small|large)_100"):
        return 1024 if "small" in name else 1280, "classifier", None
    if primitive.text_matches(name, "convnext(v2)?_(tiny|small|base|large)"):
        return sized[name.partition("_")[2]], "head.fc", "maps"
    if primitive.text_matches(name, "swin(v2)?_(tiny|small|base|large)_(patch4_)?window[0-9]+_[0-9]+"):
        return sized[name.split("_")[1]], "head.fc", None
    if primitive.text_matches(name, "(vit|deit|beit)_(tiny|small|base|large)_patch[0-9]+_(224|384|dinov2)"):
        return tokens[name.split("_")[1]], "head", "tokens"
    return None

class _Head(nn.Module):
    def __init__(self, width, layer):
        primitive.set_fields(self, training=True, in_features=width, num_features=width, fc=layer)

    def forward(self, x):
        return self.fc(x)

def _classifier(width, classes):
    if not primitive.is_known(classes):
        return nn.Linear(width, classes)
    return nn.Linear(width, classes) if classes != 0 else nn.Identity()

class _Backbone(nn._Outline):
    default_cfg = pretrained_cfg = primitive.inert
    set_grad_checkpointing = primitive.nothing

    def __init__(self, width, path, layout, classes, channels):
        layer, head = _classifier(width, classes), path.partition(".")[0]
        layer = _Head(width, layer) if "." in path else layer
        super().__init__(
            head_hidden_size=width,
            num_classes=classes,
            _channels=channels,
            _layout=layout,
            _path=path,
            _ends=(head,),
            **{head: layer},
        )
        if layout is not None or "." in path:
            self.num_features = width

    def get_classifier(self):
        return self.get_submodule(self._path)

    def reset_classifier(self, num_classes, global_pool=None):
        if global_pool is not None:
            self.global_pool = nn.Identity()
        self.set_submodule(self._path, _classifier(self.head_hidden_size, num_classes))

    def forward_features(self, x):
        batch, _, height, width = self._images(x, self._channels).shape
        if self._layout is None or self._is_opened:
            return primitive.unknown("unmodelled", "the features of this model of timm, before pooling")
        if self._layout == "tokens":
            return x.new_empty((batch, primitive.some_int, self.num_features))
        sides = [
            side // 32 if primitive.is_known(side) and side % 32 == 0 else primitive.some_int
            for side in (height, width)
        ]
        return x.new_empty((batch, self.num_features, *sides))

    def forward(self, x):
        head = getattr(self, self._ends[0])
        # A head with a classifier inside does the pooling too.
        if "global_pool" in vars(self) or "." in self._path and not isinstance(head, _Head):
            return primitive.unknown("unmodelled", "a model of timm whose pooling has been replaced")
        return head(self._images(x, self._channels).new_empty((x.shape[0], self.head_hidden_size)))

class _AnyBackbone(_Backbone):
    """Where its head is, and so what replacing a layer does, is not known."""

    def forward(self, x):
        if self._is_opened:
            return primitive.unknown(
                "unmodelled", "a model of timm that has no outline, and has been changed"
            )
        return super().forward(x)

def create_model(model_name, pretrained=False, *, num_classes=None, in_chans=3, **options):
    harmless = (
        "drop_rate",
        "drop_path_rate",
        "img_size",
        "checkpoint_path",
        "pretrained_cfg_overlay",
        "dynamic_img_size",
    )
    pools_plainly = options.pop("global_pool", "avg") in ("avg", "max", "token", None)
    if not pools_plainly or any([name not in harmless for name in options]):
        return primitive.unknown("unmodelled", "timm.create_model with these options")
    name, _, tag = model_name.partition(".") if primitive.is_known(model_name) else ("", "", "")
    facts = _facts(name)
    # A tag or a stated set of weights may have been trained on other classes.
    has_usual_classes = (
        facts is not None
        and not name.endswith(("dinov2", "large_patch32_224", "small_patch8_224", "_192"))
        and (tag.endswith("in1k") or not tag)
    )
    if num_classes is None:
        num_classes = 1000 if has_usual_classes else primitive.some_int
    if facts is None:
        width = primitive.named(_name_for("backbone", model_name) + ".features")
        return _AnyBackbone(width, "??", None, num_classes, in_chans)
    return _Backbone(*facts, num_classes, in_chans)
