import collections

import primitive
import torch
from torch.nn import Module, functional

class _Loss(Module):
    """The first two parameters of most losses are an old way to spell `reduction`."""

    def __init__(self, size_average=None, reduce=None, reduction="mean", *settings, **named_settings):
        if reduce is not None and not reduce:
            reduction = "none"
        primitive.set_fields(self, training=True, reduction=reduction)

    def forward(self, input, target):
        return self._loss(input, target, reduction=self.reduction)

class _WeightedLoss(_Loss):
    def __init__(self, weight=None, size_average=None, reduce=None, reduction="mean"):
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)

    def forward(self, input, target):
        return self._loss(input, target, weight=self.weight, reduction=self.reduction)

class L1Loss(_Loss):
    _loss = staticmethod(functional.l1_loss)

class MSELoss(_Loss):
    _loss = staticmethod(functional.mse_loss)

class SmoothL1Loss(_Loss):
    _loss = staticmethod(functional.smooth_l1_loss)

class KLDivLoss(_Loss):
    _loss = staticmethod(functional.kl_div)

class SoftMarginLoss(_Loss):
    _loss = staticmethod(functional.soft_margin_loss)

class MultiLabelMarginLoss(_Loss):
    _loss = staticmethod(functional.multilabel_margin_loss)

class BCELoss(_WeightedLoss):
    _loss = staticmethod(functional.binary_cross_entropy)

class MultiLabelSoftMarginLoss(_WeightedLoss):
    _loss = staticmethod(functional.multilabel_soft_margin_loss)

class BCEWithLogitsLoss(_WeightedLoss):
    def __init__(self, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None):
        super().__init__(weight, size_average, reduce, reduction)
        self.register_buffer("pos_weight", pos_weight)

    def forward(self, input, target):
        return functional.binary_cross_entropy_with_logits(
            input, target, self.weight, reduction=self.reduction, pos_weight=self.pos_weight
        )

class _ClassLoss(_WeightedLoss):
    def __init__(
        self,
        weight=None,
        size_average=None,
        ignore_index=-100,
        reduce=None,
        reduction="mean",
        label_smoothing=0.0,
    ):
        super().__init__(weight, size_average, reduce, reduction)
        primitive.set_fields(self, ignore_index=ignore_index, label_smoothing=label_smoothing)

class CrossEntropyLoss(_ClassLoss):
    _loss = staticmethod(functional.cross_entropy)

class NLLLoss(_ClassLoss):
    _loss = staticmethod(functional.nll_loss)

class HuberLoss(_Loss):
    _loss = staticmethod(functional.huber_loss)

    def __init__(self, reduction="mean", delta=1.0):
        super().__init__(reduction=reduction)

class PoissonNLLLoss(_Loss):
    _loss = staticmethod(functional.poisson_nll_loss)

    def __init__(
        self, log_input=True, full=False, size_average=None, eps=1e-8, reduce=None, reduction="mean"
    ):
        super().__init__(size_average, reduce, reduction)

class GaussianNLLLoss(_Loss):
    def forward(self, input, target, var):
        return functional.gaussian_nll_loss(input, target, var, reduction=self.reduction)

class _MarginLoss(_Loss):
    def __init__(self, margin=0.0, size_average=None, reduce=None, reduction="mean"):
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

class HingeEmbeddingLoss(_MarginLoss):
    _loss = staticmethod(functional.hinge_embedding_loss)

class CosineEmbeddingLoss(_MarginLoss):
    def forward(self, input1, input2, target):
        return functional.cosine_embedding_loss(input1, input2, target, reduction=self.reduction)

class MarginRankingLoss(_MarginLoss):
    def forward(self, input1, input2, target):
        return functional.margin_ranking_loss(input1, input2, target, reduction=self.reduction)

class MultiMarginLoss(_Loss):
    _loss = staticmethod(functional.multi_margin_loss)

    def __init__(self, p=1, margin=1.0, weight=None, size_average=None, reduce=None, reduction="mean"):
        super().__init__(size_average, reduce, reduction)

class TripletMarginLoss(_MarginLoss):
    def __init__(
        self, margin=1.0, p=2.0, eps=1e-6, swap=False, size_average=None, reduce=None, reduction="mean"
    ):
        super().__init__(margin, size_average, reduce, reduction)

    def forward(self, anchor, positive, negative):
        return functional.triplet_margin_loss(anchor, positive, negative, reduction=self.reduction)

class TripletMarginWithDistanceLoss(_Loss):
    def __init__(self, *, distance_function=None, margin=1.0, swap=False, reduction="mean"):
        super().__init__(reduction=reduction)
        self.distance_function = distance_function or functional.pairwise_distance

    def forward(self, anchor, positive, negative):
        return functional.triplet_margin_with_distance_loss(
            anchor, positive, negative, distance_function=self.distance_function, reduction=self.reduction
        )

class CTCLoss(_Loss):
    def __init__(self, blank=0, reduction="mean", zero_infinity=False):
        super().__init__(reduction=reduction)

    def forward(self, log_probs, targets, input_lengths, target_lengths):
        return functional.ctc_loss(
            log_probs, targets, input_lengths, target_lengths, reduction=self.reduction
        )

class AdaptiveLogSoftmaxWithLoss(Module):
    def __init__(
        self, in_features, n_classes, cutoffs, div_value=4.0, head_bias=False, device=None, dtype=None
    ):
        super().__init__()
        self.n_classes, self.cutoffs = n_classes, [*cutoffs, n_classes]
        self.head = torch.nn.Linear(in_features, cutoffs[0] + len(cutoffs), head_bias, dtype=dtype)
        self.tail = torch.nn.ModuleList()
        for number, (start, stop) in enumerate(zip(self.cutoffs, self.cutoffs[1:]), 1):
            width = int(in_features // div_value**number)
            sizes = ((in_features, width), (width, stop - start))
            self.tail.append(
                torch.nn.Sequential(*[torch.nn.Linear(*pair, False, dtype=dtype) for pair in sizes])
            )

    def log_prob(self, input):
        return self.head(input).new_empty((*input.shape[:-1], self.n_classes))

    def predict(self, input):
        return self.head(input).argmax(-1)

    def forward(self, input_, target_):
        output = functional.nll_loss(self.log_prob(input_), target_, reduction="none")
        return _AdaptiveOutput(output, output.mean())

_AdaptiveOutput = collections.namedtuple("_AdaptiveOutput", ["output", "loss"])
