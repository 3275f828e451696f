# Formatted text is exact where it may be a name or a key: short, and made of text and integers.
import primitive

def format(x, spec=""):
    if spec == "":
        return x if primitive.sort(x) == "text" else str(x)
    if spec == "d" or spec == "s":
        return primitive.formatted(x, "")
    if primitive.sort(x) == "int" and primitive.text_matches(spec, "0[1-9]d?"):
        return str(x).zfill(int(spec[1]))
    return primitive.some_text

def _is_short(template):
    return primitive.is_known(template) and primitive.is_known(len(template)) and len(template) <= 100

def _format_fields(template, args, kwargs):
    if not _is_short(template) or not primitive.text_matches(template, r"([^{}]|\{\w*(:0?\d?d)?\})*"):
        return primitive.some_text
    text, *pieces = primitive.text_pieces(template, "{")
    for index, piece in enumerate(pieces):
        text += _format_field(piece, index, args, kwargs)
    return text

def _format_field(piece, index, args, kwargs):
    field, after = primitive.text_pieces(piece, "}")
    name, _, spec = field.partition(":")
    value = args[index] if name == "" else args[int(name)] if name.isdigit() else kwargs[name]
    return format(value, spec) + after

def _percent_fields(template, values):
    if not _is_short(template) or not primitive.text_matches(template, r"([^%]|%[sdi]|%0[1-9]d)*"):
        return primitive.some_text
    if not primitive.is_known(values):
        return primitive.some_text
    text, *pieces = primitive.text_pieces(template, "%")
    for piece, value in zip(pieces, values if isinstance(values, tuple) else (values,)):
        text += _percent_field(piece, value)
    return text

def _percent_field(piece, value):
    if piece[0] == "s":
        return str(value) + piece[1:]
    if primitive.sort(value) != "int":
        return primitive.some_text
    return format(value, piece[:3]) + piece[3:] if piece[0] == "0" else str(value) + piece[1:]
