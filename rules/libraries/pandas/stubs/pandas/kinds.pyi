"""The kind of a column is a dtype of NumPy's, or "text", "category", "time", or "?" if it is not known."""

import numpy
import pandas
import primitive

def _array_of(shape, kind):
    return pandas._values(
        "?" if kind in ("category", "time") else "object" if kind == "text" else kind, *shape
    )

def _is_numeric(kind):
    return kind not in ("?", "text", "object", "category", "time")

def _kind_of(x):
    """Of a number, text, or any array or list of them."""
    sort = primitive.sort(x)
    if sort == "object" and hasattr(x, "__array_value__"):
        return x._kind
    if sort == "text" or sort in ("list", "tuple") and len(x) != 0 and primitive.sort(x[0]) == "text":
        return "text"
    if sort not in ("bool", "int", "float", "tensor", "list", "tuple", "wrapped"):
        return "?"
    name = numpy.asarray(x).dtype.name
    return "?" if not primitive.is_known(name) else "text" if name.startswith("str") else name

def _named_kind(dtype):
    if not primitive.is_known(dtype):
        return "?"
    if primitive.sort(dtype) == "text" and not primitive.text_matches(
        dtype, "(u?int|float)[0-9]*|bool|object"
    ):
        return "text" if dtype in ("str", "string") else "category" if dtype == "category" else "?"
    return (
        "text"
        if dtype is str
        else "?"
        if primitive.sort(dtype) == "object"
        else _kind_of(numpy.empty(1, dtype))
    )

def _joined(kinds):
    """The kind of an array that holds columns of these kinds."""
    kinds = (*set(kinds),)
    if len(kinds) <= 1:
        return kinds[0] if kinds else "float64"
    if "text" in kinds or "object" in kinds:
        return "object"
    if "?" in kinds or "category" in kinds or "time" in kinds:
        return "?"
    return "object" if "bool" in kinds else numpy.result_type(*kinds).name

def _floating(kind):
    return kind if kind in ("float32", "float16") else "float64" if _is_numeric(kind) else "?"

def _filled(kind, x):
    """The kind of a column once some of its cells may be x."""
    other = _kind_of(x)
    if other == kind or kind.startswith("float") and _is_numeric(other) and other != "bool":
        return kind
    return kind if kind.startswith("int") and other.startswith("int") else "?"

def _computed(operation, kind, other):
    """The kind that arithmetic gives; other is a kind, or a number in a tuple."""
    if not _is_numeric(kind) or primitive.sort(other) == "text" and not _is_numeric(other):
        return "?"
    operand = other[0] if primitive.sort(other) == "tuple" else numpy.empty(1, other)
    return "?" if kind == "bool" else _kind_of(operation(numpy.empty(1, kind), operand))

def _cell(kind):
    if kind == "text":
        return primitive.some_text
    return numpy.empty(1, kind)[0] if _is_numeric(kind) else primitive.unknown("data", "a cell of a table")

def _python_cell(kind):
    return _cell(kind).item() if _is_numeric(kind) else _cell(kind)
