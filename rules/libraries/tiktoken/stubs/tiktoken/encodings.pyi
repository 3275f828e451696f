from builtins import _gives_text

import primitive

class Encoding:
    decode = _gives_text
    n_vocab = max_token_value = eot_token = primitive.some_int

    def __init__(self, name, **options):
        self.name = name

    def encode(self, text, **options):
        return [*primitive.each(primitive.dynamic, primitive.dynamic)]

    encode_ordinary = encode

    def encode_single_token(self, text):
        return primitive.dynamic

get_encoding = encoding_for_model = Encoding
