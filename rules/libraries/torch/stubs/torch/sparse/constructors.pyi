import torch

def FloatTensor(indices, values, size=None):
    return torch.sparse_coo_tensor(indices, values, size)

DoubleTensor = LongTensor = FloatTensor
