"""Tensors as users write them: `float32[B, 28, 28]`, and jaxtyping's `Float[Tensor, "b 28 28"]`."""

import ast
import re
from typing import NamedTuple

from ramekin.engine import Row

DTYPES = frozenset(
    {"bool", "string", "bfloat16", "complex64", "complex128", "float16", "float32", "float64"}
    | {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
    | {f"float8_{name}" for name in ("e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu")}
)
LIBRARIES = {
    "jax": "jax",
    "jnp": "jax",
    "np": "numpy",
    "numpy": "numpy",
    "tf": "tensorflow",
    "tensorflow": "tensorflow",
    "torch": "torch",
}
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
}
JAXTYPING_GROUPS = frozenset(
    {"Shaped", "Num", "Real", "Inexact", "Float", "Complex", "Integer", "Int", "UInt"}
)
ARRAYS = {"Tensor": "torch", "ndarray": "numpy"}
JAXTYPING = re.compile(
    r"""['"]?(?:Optional\[)?(?:\w+\.)?([A-Z]\w*)\[([\w.]+), ['"]([^'"]*)['"]\](?:\]| \| None)?['"]?"""
)
JAXTYPING_KIND = re.compile(rf"(?:{'|'.join(sorted(JAXTYPING_GROUPS))}|BFloat|Bool|Key)(?:\d\w*)?")
ANY_RANK: Row = ("AnyRank",)
LARGEST_SIZE = 1 << 62
LONGEST_TEXT = 400


class Stated(NamedTuple):
    """The columns of the relation `stated`; the shape is a value of the rules' type Shape."""

    library: str
    dtype: str
    shape: Row


def parse_expression(text: str) -> ast.expr:
    try:
        if len(text) <= LONGEST_TEXT:
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        pass
    raise ValueError(f"`{text.strip()[:LONGEST_TEXT]}` is no tensor; write one like float32[B, 28, 28]")


def is_tensor(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(ast.Name(dtype)):
            return dtype in DTYPES
        case ast.Subscript(ast.Attribute(ast.Name(library), dtype)):
            return library in LIBRARIES and dtype in DTYPES
    return False


def tensor(node: ast.expr) -> Stated:
    """Reads `[LIBRARY.]DTYPE[AXES]`. Raises ValueError for anything else."""
    if not (isinstance(node, ast.Subscript) and is_tensor(node)):
        raise ValueError(f"`{ast.unparse(node)}` is no tensor; write one like float32[B, 28, 28]")
    library, _, dtype = ast.unparse(node.value).rpartition(".")
    axes = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    rows = {
        index: "" for index, axis in enumerate(axes) if isinstance(axis, ast.Constant) and axis.value is ...
    }
    sizes = [_axis(axis) for index, axis in enumerate(axes) if index not in rows]
    return Stated(LIBRARIES.get(library, ""), dtype, _shape(sizes, rows))


def spaced_shape(text: str) -> Row:
    """Reads axes that have spaces between them, as jaxtyping and Ariadne write them."""
    words = text.split()
    rows = {
        index: word if word[1:].isidentifier() and word[1] != "_" else ""
        for index, word in enumerate(words)
        if word == "..." or word.lstrip("#").startswith("*")
    }
    # `#` lets an axis broadcast, so its size is open; `rows=4` is 4.
    plain = (
        "_" if "#" in word else word.rpartition("=")[2]
        for index, word in enumerate(words)
        if index not in rows
    )
    return _shape([_axis(parse_expression(word)) for word in plain], rows)


class Annotation(NamedTuple):
    """The parts of `Float[Tensor, "b 28 28"]`."""

    kind: str
    array: str
    axes: str

    @property
    def stated(self) -> Stated | None:
        """A group such as `Float` leaves the dtype open."""
        dtype = "?" if self.kind in JAXTYPING_GROUPS else self.kind.lower().replace("float8", "float8_")
        library = LIBRARIES.get(self.array.partition(".")[0]) or ARRAYS.get(self.array)
        try:
            return (
                Stated(library, dtype, spaced_shape(self.axes))
                if library and dtype in {*DTYPES, "?"}
                else None
            )
        except ValueError:
            return None


def jaxtyping(annotation: str) -> Annotation | None:
    found = JAXTYPING.fullmatch(annotation)
    return Annotation(*found.groups()) if found and JAXTYPING_KIND.fullmatch(found[1]) else None


def _shape(sizes: list[Row], rows: dict[int, str]) -> Row:
    """`rows` has the place and the name of each `...` among the axes."""
    if not rows:
        return ("Axes", _listed(sizes))
    (place, name), *others = rows.items()
    if others or not (sizes or name):
        return ANY_RANK
    return ("Open", _listed(sizes[:place]), name, _listed(sizes[place:]))


def _listed(axes: list[Row]) -> Row | None:
    sizes: Row | None = None
    for count, axis in enumerate(axes, 1):
        sizes = (count, axis, sizes)
    return sizes


def _axis(node: ast.expr) -> Row:
    match node:
        case ast.Constant(None):
            return ("Dynamic",)
        case ast.Constant(int() as size) if 0 <= size < LARGEST_SIZE:
            return ("Int", int(size))
        case ast.Name(name):
            return ("SomeInt",) if name.startswith("_") else ("Apply", "named", ("Text", name), ("None",))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return ("Apply", OPERATORS[type(op)], _axis(left), _axis(right))
    raise ValueError(
        f"`{ast.unparse(node)}` is no axis; write a size, a name, None, or a sum or product of these"
    )
