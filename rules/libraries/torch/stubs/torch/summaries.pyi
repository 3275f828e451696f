"""Statistics and signal processing, by way of other operations."""

import primitive
import torch

def var_mean(input, *rest, **options):
    spread = torch.var(input, *rest, **options)
    return spread, spread.to(input.dtype)

std_mean = var_mean

def _dim(dim, axis):
    """PyTorch's compiled functions also take NumPy's keywords."""
    return dim if axis is None else axis

def quantile(input, q, dim=None, keepdim=False, *, interpolation="linear", axis=None, keepdims=False):
    reduced = torch.mean(input, _dim(dim, axis), keepdim or keepdims)
    return reduced.expand(*torch.as_tensor(q).shape, *reduced.shape).contiguous()

nanquantile = quantile

def _distinct(input, return_inverse, return_counts, dim):
    values = torch._some_along(torch.flatten(input), 0) if dim is None else torch._some_along(input, dim)
    inverse = torch.empty(input.shape if dim is None else input.shape[dim], dtype=torch.int64)
    counts = torch.empty(primitive.dynamic, dtype=torch.int64)
    if return_inverse:
        return (values, inverse, counts) if return_counts else (values, inverse)
    return (values, counts) if return_counts else values

def unique(input, sorted=True, return_inverse=False, return_counts=False, dim=None):
    return _distinct(input, return_inverse, return_counts, dim)

def unique_consecutive(input, return_inverse=False, return_counts=False, dim=None):
    return _distinct(input, return_inverse, return_counts, dim)

def msort(input):
    return torch.sort(input, 0)[0]

def diff(input, n=1, dim=-1, prepend=None, append=None, *, axis=None):
    dim = _dim(dim, axis)
    return torch._shorten(torch.cat([x for x in (prepend, input, append) if x is not None], dim), dim, n)

def trapezoid(y, x=None, *, dx=None, dim=-1, axis=None):
    return torch.logsumexp(y if x is None else y + x.flatten()[:1], _dim(dim, axis))

trapz = trapezoid

def cov(input, **options):
    rows = torch.atleast_2d(input / 1)
    return (rows @ rows.T).squeeze((0, 1))

corrcoef = cov

def cosine_similarity(x1, x2, dim=1, eps=None, *, axis=None):
    return torch.mean(x1 * x2, _dim(dim, axis))

def pairwise_distance(x1, x2, p=2.0, eps=None, keepdim=False, *, keepdims=False):
    return torch.logsumexp(x1 + x2, -1, keepdim or keepdims)

def svd(input, some=True, compute_uv=True):
    u, s, vh = torch.linalg.svd(input, not (some and compute_uv))
    return primitive.wrap("torch.return_types.svd", (u, s, vh.mT))

def qr(input, some=True):
    return torch.linalg.qr(input, "reduced" if some else "complete")

def svd_lowrank(A, q=6, niter=2, M=None):
    *batch, rows, columns = A.shape
    q = min(q, rows, columns)
    return A.new_empty(*batch, rows, q), A.new_empty(*batch, q), A.new_empty(*batch, columns, q)

def pca_lowrank(A, q=None, center=True, niter=2):
    return svd_lowrank(A, 6 if q is None else q)

def stft(
    input,
    n_fft,
    hop_length=None,
    win_length=None,
    window=None,
    center=True,
    pad_mode="reflect",
    normalized=False,
    onesided=None,
    return_complex=None,
    align_to_window=None,
):
    padded = torch.nn.functional.pad(input, (n_fft // 2, n_fft // 2)) if center else input
    frames = padded.unfold(-1, n_fft, n_fft // 4 if hop_length is None else hop_length)
    halved = not input.is_complex() if onesided is None else onesided
    spectrum = (torch.fft.rfft(frames) if halved else torch.fft.fft(frames)).mT
    return spectrum if return_complex is None or return_complex else torch.view_as_real(spectrum)

def istft(
    input,
    n_fft,
    hop_length=None,
    win_length=None,
    window=None,
    center=True,
    normalized=False,
    onesided=None,
    length=None,
    return_complex=False,
):
    if length is None:
        hop = n_fft // 4 if hop_length is None else hop_length
        length = hop * (input.shape[-1] - 1) + (n_fft % 2 if center else n_fft)
    return (input if return_complex else input.real).new_empty(*input.shape[:-2], length)

def histogram(input, bins=100, **options):
    total = bins if primitive.sort(bins) == "int" else len(bins) - 1
    return input.new_empty(total), input.new_empty(total + 1)

def frexp(input):
    return torch.empty_like(input), torch.empty_like(input, dtype=torch.int32)

def gradient(input, *, spacing=1, dim=None, edge_order=1, axis=None):
    dim = _dim(dim, axis)
    total = input.dim() if dim is None else 1 if primitive.sort(dim) == "int" else len(dim)
    return primitive.each(input / 1, total)
