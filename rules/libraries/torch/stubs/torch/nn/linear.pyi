import primitive
import torch
from torch.nn import Parameter, _Layer, _weight, functional

class Identity(_Layer):
    def forward(self, input):
        return input

class Linear(_Layer):
    def __init__(self, in_features, out_features, bias=True, device=None, dtype=None):
        primitive.set_fields(
            self,
            in_features=in_features,
            out_features=out_features,
            weight=_weight(out_features, in_features, dtype=dtype),
            bias=_weight(out_features, dtype=dtype) if bias else None,
        )

    def forward(self, input):
        return functional.linear(input, self.weight, self.bias)

class NonDynamicallyQuantizableLinear(Linear): ...

class Bilinear(_Layer):
    def __init__(self, in1_features, in2_features, out_features, bias=True, device=None, dtype=None):
        primitive.set_fields(
            self,
            in1_features=in1_features,
            in2_features=in2_features,
            out_features=out_features,
            weight=_weight(out_features, in1_features, in2_features, dtype=dtype),
            bias=_weight(out_features, dtype=dtype) if bias else None,
        )

    def forward(self, input1, input2):
        return functional.bilinear(input1, input2, self.weight, self.bias)

class Embedding(_Layer):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        padding_idx=None,
        max_norm=None,
        norm_type=2.0,
        scale_grad_by_freq=False,
        sparse=False,
        _weight=None,
        _freeze=False,
        device=None,
        dtype=None,
    ):
        primitive.set_fields(
            self,
            num_embeddings=num_embeddings,
            embedding_dim=embedding_dim,
            padding_idx=padding_idx,
            max_norm=max_norm,
            norm_type=norm_type,
            scale_grad_by_freq=scale_grad_by_freq,
            sparse=sparse,
            weight=_table(num_embeddings, embedding_dim, _weight, dtype, _freeze),
        )

    @classmethod
    def from_pretrained(cls, embeddings, freeze=True, padding_idx=None, *rest, **options):
        return cls(embeddings.shape[0], embeddings.shape[1], padding_idx, _weight=embeddings, _freeze=freeze)

    def forward(self, input):
        return functional.embedding(input, self.weight)

class EmbeddingBag(_Layer):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        max_norm=None,
        norm_type=2.0,
        scale_grad_by_freq=False,
        mode="mean",
        sparse=False,
        _weight=None,
        include_last_offset=False,
        padding_idx=None,
        device=None,
        dtype=None,
    ):
        primitive.set_fields(
            self,
            num_embeddings=num_embeddings,
            embedding_dim=embedding_dim,
            mode=mode,
            include_last_offset=include_last_offset,
            padding_idx=padding_idx,
            weight=_table(num_embeddings, embedding_dim, _weight, dtype),
        )

    @classmethod
    def from_pretrained(cls, embeddings, freeze=True, **options):
        return cls(embeddings.shape[0], embeddings.shape[1], _weight=embeddings, **options)

    def forward(self, input, offsets=None, per_sample_weights=None):
        return functional.embedding_bag(
            input, self.weight, offsets, include_last_offset=self.include_last_offset
        )

def _table(rows, columns, given, dtype, frozen=False):
    return _weight(rows, columns, dtype=dtype) if given is None else Parameter(given, not frozen)

class Flatten(_Layer):
    def __init__(self, start_dim=1, end_dim=-1):
        primitive.set_fields(self, start_dim=start_dim, end_dim=end_dim)

    def forward(self, input):
        return torch.flatten(input, self.start_dim, self.end_dim)

class Unflatten(_Layer):
    def __init__(self, dim, unflattened_size):
        primitive.set_fields(self, dim=dim, unflattened_size=unflattened_size)

    def forward(self, input):
        return torch.unflatten(input, self.dim, self.unflattened_size)

class CosineSimilarity(_Layer):
    def __init__(self, dim=1, eps=1e-8):
        primitive.set_fields(self, dim=dim, eps=eps)

    def forward(self, x1, x2):
        return functional.cosine_similarity(x1, x2, self.dim)

class PairwiseDistance(_Layer):
    def __init__(self, p=2.0, eps=1e-6, keepdim=False):
        primitive.set_fields(self, norm=p, eps=eps, keepdim=keepdim)

    def forward(self, x1, x2):
        return functional.pairwise_distance(x1, x2, keepdim=self.keepdim)
