from builtins import _gives_int, _gives_text

import primitive

class SentencePieceProcessor:
    load = Load = __init__ = primitive.nothing
    decode = DecodeIds = _gives_text
    vocab_size = get_piece_size = GetPieceSize = _gives_int

    def bos_id(self):
        return primitive.dynamic

    eos_id = pad_id = unk_id = bos_id

    def encode(self, input, out_type=int, **options):
        if primitive.sort(input) == "list":
            return [*primitive.each(self.encode(primitive.some_text, out_type), len(input))]
        if primitive.sort(input) != "text":
            return primitive.unknown("data", "the tokens of what may be one text or several")
        return [*primitive.each(primitive.dynamic if out_type is int else primitive.some_text, None)]

    def EncodeAsIds(self, input, **options):
        return self.encode(input)

    Encode = encode
    encode_as_ids = EncodeAsIds
