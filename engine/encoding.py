"""How the text files that users give are decoded."""

import codecs


def encoding_of(content: bytes) -> str:
    """UTF-16 where a byte-order mark says so, and else UTF-8. Neither keeps the mark."""
    return "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
