import primitive
import torch

class PackedSequence:
    def __init__(
        self, data, batch_sizes=None, sorted_indices=None, unsorted_indices=None, _batch=primitive.some_int
    ):
        primitive.set_fields(
            self,
            data=data,
            batch_sizes=batch_sizes,
            sorted_indices=sorted_indices,
            unsorted_indices=unsorted_indices,
            _batch=_batch,
        )

    def _replace(self, data):
        return PackedSequence(data, self.batch_sizes, self.sorted_indices, self.unsorted_indices, self._batch)

    def _padded(self):
        return self.data.new_empty((self.batch_sizes.shape[0], self._batch, *self.data.shape[1:]))

    def __iter__(self):
        return self.data, self.batch_sizes, self.sorted_indices, self.unsorted_indices

    def __getitem__(self, index):
        return self.__iter__()[index]

    def to(self, *args, **options):
        return self._replace(self.data.to(*args, **options))

    def float(self):
        return self._replace(self.data.float())

    def cuda(self, *args, **options):
        return self

    cpu = cuda

def pack_padded_sequence(input, lengths, batch_first=False, enforce_sorted=True):
    lengths = torch.as_tensor(lengths, dtype=torch.int64)
    batch = input.shape[0 if batch_first else 1]
    # PyTorch packs as many sequences as there are lengths, and only objects to too many.
    if primitive.is_known(len(lengths)):
        if primitive.is_known(batch) and len(lengths) > batch:
            primitive.fail("recurrent-state", f"{len(lengths)} lengths are given for a batch of {batch}")
        batch = len(lengths)
    order = None if enforce_sorted else torch.empty(batch, dtype=torch.int64)
    data = input.new_empty((_size(lengths.sum()), *input.shape[2:]))
    return PackedSequence(data, torch.empty(_size(lengths.max()), dtype=torch.int64), order, order, batch)

def _size(total):
    size = int(total)
    return size if primitive.is_known(size) else primitive.dynamic

def pad_packed_sequence(sequence, batch_first=False, padding_value=0.0, total_length=None):
    padded = sequence._padded()
    if total_length is not None:
        padded = padded.new_empty((total_length, *padded.shape[1:]))
    lengths = torch.empty(sequence._batch, dtype=torch.int64)
    return padded.transpose(0, 1) if batch_first else padded, lengths

def pad_sequence(sequences, batch_first=False, padding_value=0.0, padding_side="right"):
    sequences = (*sequences,)
    first = sequences[0]
    if primitive.is_known(len(sequences)) and len(sequences) <= 16:
        longest = max([sequence.shape[0] for sequence in sequences])
    else:
        longest = sequences[primitive.dynamic].shape[0]
    leading = (len(sequences), longest) if batch_first else (longest, len(sequences))
    return first.new_empty((*leading, *first.shape[1:]))

def pack_sequence(sequences, enforce_sorted=True):
    lengths = [sequence.shape[0] for sequence in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, False, enforce_sorted)

def unpad_sequence(padded_sequences, lengths, batch_first=False):
    sequence = padded_sequences.new_empty((primitive.dynamic, *padded_sequences.shape[2:]))
    return [*primitive.each(sequence, len(lengths))]

def unpack_sequence(packed_sequences):
    return unpad_sequence(*pad_packed_sequence(packed_sequences))
